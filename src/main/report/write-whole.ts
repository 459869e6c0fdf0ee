import { rename, rm } from 'node:fs/promises';
import { Problem, causeOf } from '../../shared/problem';

/** The file appears whole or not at all. */
export async function writeWhole(file: string, write: (partial: string) => Promise<void>): Promise<void> {
  const partial = `${file}.${process.pid}.part`;
  try {
    await write(partial);
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw error instanceof Problem
      ? error
      : new Problem('fileUnwritable', { file, cause: causeOf(error).replace(partial, file) });
  }
}
