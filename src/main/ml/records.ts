// A file of many values that are written and read one at a time, for working state too large to hold twice.
import { closeSync, fstatSync, openSync, readSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { whenFree } from '../../shared/when-free';

/** Each record follows its length. This in place of a length ends the file, which tells it from one that was cut short. */
const END = -1;

/** The file appears only at `finish`. `close` must follow, whether or not that was reached. */
export function recordWriter(file: string) {
  const draft = `${file}.draft`;
  let handle: number | undefined = openSync(draft, 'w', 0o600);
  function release(): void {
    if (handle !== undefined) closeSync(handle);
    handle = undefined;
  }
  return {
    add(record: unknown): void {
      const bytes = serialize(record);
      writeFileSync(handle!, Int32Array.of(bytes.length));
      writeFileSync(handle!, bytes);
    },
    finish(): void {
      writeFileSync(handle!, Int32Array.of(END));
      release();
      whenFree(() => renameSync(draft, file));
    },
    close(): void {
      release();
      rmSync(draft, { force: true });
    },
  };
}

/** Undefined for a file that is missing or damaged. */
export function readRecords<Records extends unknown[]>(file: string): Records | undefined {
  let handle: number | undefined;
  try {
    handle = openSync(file, 'r');
    const { size } = fstatSync(handle);
    function next(length: number): Buffer {
      const bytes = Buffer.allocUnsafeSlow(Math.min(length, size));
      if (readSync(handle!, bytes) !== length) throw new Error('it is cut short');
      return bytes;
    }
    const records: unknown[] = [];
    for (let length; (length = next(4).readInt32LE()) !== END;) records.push(deserialize(next(length)));
    return records as Records;
  } catch {
    return undefined;
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}
