import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import writeFileAtomic from 'write-file-atomic';
import { whenFree } from '../../shared/when-free';

/** Working state that can be made again, so a missing or damaged file counts as none. */
export function readSnapshot<T>(file: string): T | undefined {
  try {
    return deserialize(readFileSync(file)) as T;
  } catch {
    return undefined;
  }
}

export function writeSnapshot(file: string, value: unknown): void {
  const bytes = serialize(value);
  whenFree(() => writeFileAtomic.sync(file, bytes, { fsync: false, mode: 0o600 }));
}
