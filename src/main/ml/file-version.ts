import { statSync } from 'node:fs';

/** Differs for another file, and once this one has been replaced. */
export const versionOf = (file: string) => `${file} ${statSync(file, { throwIfNoEntry: false })?.mtimeMs}`;

/** Remembers what `read` gave for the last few files, for as long as they stay as they are. */
export function rememberingFiles<T>(most: number, read: (file: string) => T): (file: string) => T {
  const kept = new Map<string, T>();
  return (file) => {
    const version = versionOf(file);
    if (!kept.has(version)) kept.set(version, read(file));
    if (kept.size > most) kept.delete(kept.keys().next().value!);
    return kept.get(version)!;
  };
}
