import { isAscii } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { LIMITS, MEGABYTE } from '../../shared/limits';
import { Problem, causeOf } from '../../shared/problem';

const GZIP = Buffer.of(0x1f, 0x8b);
const SAMPLE_BYTES = 4 * MEGABYTE;

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
  Z_BUF_ERROR: 'the gzip data is cut short',
  Z_DATA_ERROR: 'the gzip data is damaged',
};

export const unreadable = (file: string, error: unknown) =>
  error instanceof Problem
    ? error
    : new Problem('fileUnreadable', {
        file,
        cause: REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? causeOf(error),
      });

/** A file's bytes, unzipped if it is gzip. */
export async function* streamBytes(file: string, megabytes: number = LIMITS.streamedMegabytes): AsyncGenerator<Buffer> {
  const handle = await open(file);
  const [{ size }, { buffer: start }] = await Promise.all([handle.stat(), handle.read(Buffer.alloc(2))]).finally(() =>
    handle.close(),
  );
  const limit = Math.min(megabytes, Math.max(LIMITS.wholeMegabytes, Math.ceil((LIMITS.expansion * size) / MEGABYTE)));
  const tooLarge = new Problem('fileTooLarge', { file, limit });
  if (size > limit * MEGABYTE) throw tooLarge;

  const raw = createReadStream(file);
  let total = 0;
  for await (const chunk of start.equals(GZIP) ? pipeline(raw, createGunzip({ chunkSize: 2 ** 16 }), () => {}) : raw) {
    if ((total += (chunk as Buffer).length) > limit * MEGABYTE) throw tooLarge;
    yield chunk as Buffer;
  }
}

export async function readBytes(file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of streamBytes(file, LIMITS.wholeMegabytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** The stretch that says most about a file's encoding. Reading to the end refuses one that is too large or cut short. */
export async function sampleBytes(file: string): Promise<Buffer> {
  const telling: Buffer[] = [];
  let first: Buffer | undefined;
  let size = 0;
  for await (const chunk of streamBytes(file)) {
    first ??= chunk;
    if (size < SAMPLE_BYTES && (size > 0 || !isAscii(chunk))) size += telling[telling.push(chunk) - 1]!.length;
  }
  return size > 0 ? Buffer.concat(telling) : (first ?? Buffer.of());
}
