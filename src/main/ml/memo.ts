import { readSnapshot, writeSnapshot } from './snapshot';

/**
 * Remembers results from one run to the next, if given a file. Saving keeps those that this run asked for, and also
 * the most recently used of the others while there are under `room` in all.
 */
export function openMemo<T>(file?: string, room = 0) {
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
      const others = [...stored].filter(([key]) => !used.has(key)).slice(0, Math.max(0, room - used.size));
      const isUnchanged = used.size + others.length === stored.size && [...used.keys()].every((key) => stored.has(key));
      if (file && !isUnchanged) writeSnapshot(file, new Map([...used, ...others]));
    },
  };
}
