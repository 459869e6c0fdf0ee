import { statSync } from 'node:fs';

/** Differs for another file, and once this one has been replaced. */
export const versionOf = (file: string) => `${file} ${statSync(file, { throwIfNoEntry: false })?.mtimeMs}`;
