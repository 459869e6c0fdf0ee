import { promisify } from 'node:util';
import { once } from 'node:events';
import yauzl from 'yauzl';
import { LIMITS, MEGABYTE } from '../../shared/limits';
import { Problem } from '../../shared/problem';

/** Refuses an Office file that is no zip archive, or that would unzip past the limit. */
export async function checkArchive(file: string, bytes: Buffer): Promise<void> {
  const archive = await promisify<Buffer, yauzl.ZipFile>(yauzl.fromBuffer)(bytes).catch(() => {
    throw new Problem('fileNotOffice', { file });
  });
  let total = 0;
  archive.on('entry', ({ uncompressedSize }: yauzl.Entry) => (total += uncompressedSize));
  await once(archive, 'end');
  if (total > LIMITS.wholeMegabytes * MEGABYTE)
    throw new Problem('fileTooLarge', { file, limit: LIMITS.wholeMegabytes });
}
