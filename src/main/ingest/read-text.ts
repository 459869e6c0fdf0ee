import { readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { Problem, causeOf } from '../../shared/problem';

const MOST_MEGABYTES = 400;
const MOST_BYTES = MOST_MEGABYTES * 2 ** 20;
const GZIP = Buffer.of(0x1f, 0x8b);
// Fewer candidates make better guesses on short files.
const ENCODINGS = ['utf-8', 'utf-16-le', 'utf-16-be', 'gb18030', 'big5hkscs', 'windows-1252'];

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
  Z_BUF_ERROR: 'the gzip data is cut short',
  Z_DATA_ERROR: 'the gzip data is damaged',
};

function readBytes(file: string): Buffer {
  try {
    if (statSync(file).size > MOST_BYTES) throw new RangeError();
    const bytes = readFileSync(file);
    return bytes.subarray(0, 2).equals(GZIP) ? gunzipSync(bytes, { maxOutputLength: MOST_BYTES }) : bytes;
  } catch (error) {
    if (error instanceof RangeError) throw new Problem('fileTooLarge', { file, limit: MOST_MEGABYTES });
    throw new Problem('fileUnreadable', {
      file,
      cause: REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? causeOf(error),
    });
  }
}

export function readText(file: string): string {
  const bytes = readBytes(file);
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: ENCODINGS,
    maxBytes: bytes.length || 1,
    noMatchEncoding: 'utf-8',
  });
  if (!encoding) throw new Problem('fileNotText', { file });
  return iconv.decode(bytes, encoding);
}
