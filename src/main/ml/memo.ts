import { readSnapshot, writeSnapshot } from './snapshot';

/** Remembers results from one run to the next, if given a file. Saving keeps only those that this run asked for. */
export function openMemo<T>(file?: string) {
  const stored = (file && readSnapshot<Map<string, T>>(file)) || new Map<string, T>();
  const used = new Map<string, T>();
  return {
    get(key: string): T | undefined {
      const value = used.get(key) ?? stored.get(key);
      if (value !== undefined) used.set(key, value);
      return value;
    },
    set(key: string, value: T): T {
      used.set(key, value);
      return value;
    },
    save(): void {
      const unchanged = used.size === stored.size && [...used.keys()].every((key) => stored.has(key));
      if (file && !unchanged) writeSnapshot(file, used);
    },
  };
}
