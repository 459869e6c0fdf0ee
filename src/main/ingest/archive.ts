import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import yauzl from 'yauzl';
import { LIMITS, MEGABYTE } from '../../shared/limits';
import { Problem } from '../../shared/problem';

export const isZip = (bytes: Buffer) => bytes.toString('latin1', 0, 4) === 'PK\x03\x04';

/** Refuses an Office file that is no zip archive, or that would unzip past the limit. */
export async function checkArchive(file: string, bytes: Buffer) {
  const archive = await promisify<Buffer, yauzl.ZipFile>(yauzl.fromBuffer)(bytes).catch(() => {
    throw new Problem('fileNotOffice', { file });
  });
  const entries: yauzl.Entry[] = [];
  archive.on('entry', (entry: yauzl.Entry) => entries.push(entry));
  await once(archive, 'end');
  if (entries.reduce((total, entry) => total + entry.uncompressedSize, 0) > LIMITS.wholeMegabytes * MEGABYTE)
    throw new Problem('fileTooLarge', { file, limit: LIMITS.wholeMegabytes });
  return { archive, entries };
}

/** The parts of an Office file whose names match. */
export async function* unzip(file: string, bytes: Buffer, wanted: RegExp) {
  const { archive, entries } = await checkArchive(file, bytes);
  const open = promisify<yauzl.Entry, Readable>(archive.openReadStream.bind(archive));
  for (const entry of entries)
    if (wanted.test(entry.fileName)) yield { name: entry.fileName, content: await buffer(await open(entry)) };
}
