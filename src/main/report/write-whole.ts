import { renameSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename } from 'node:path';
import type { MessageCode } from '../../shared/messages';
import { Problem, causeOf, messageOf } from '../../shared/problem';
import { whenFree } from '../../shared/when-free';

/** Such as "ENOENT: no such file". Any other failure, a damaged library for one, is not the file's fault. */
const SYSTEM_ERROR = /^([A-Z][A-Z\d_]+): /;

const PLAIN_CAUSES: Record<string, MessageCode> = {
  EISDIR: 'pathIsFolder',
  ENOTEMPTY: 'pathIsFolder',
  ENOENT: 'folderMissing',
  ENOTDIR: 'folderMissing',
  EACCES: 'writingDenied',
  EPERM: 'writingDenied',
  EBUSY: 'writingDenied',
  ENOSPC: 'noRoomOnDisk',
  EDQUOT: 'noRoomOnDisk',
  EROFS: 'diskIsReadOnly',
  ENAMETOOLONG: 'nameTooLong',
};

/** A colon, as in a time, would write to a hidden part of another file. Explorer cannot delete a file named as a device. */
const NOT_ON_WINDOWS = /[<>:"|?*]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** The file appears whole or not at all. `finish` can tie its appearing to a transaction, or call it off by throwing. */
export async function writeWhole<T>(
  file: string,
  write: (partial: string) => Promise<T>,
  finish = (putInPlace: () => void, _written: T) => putInPlace(),
): Promise<T> {
  if (process.platform === 'win32' && NOT_ON_WINDOWS.test(basename(file)))
    throw new Problem('fileUnwritable', { file, cause: { code: 'nameNotOnWindows' } });
  const partial = `${file}.${process.pid}.part`;
  function unwritable(error: unknown): never {
    // Another thread's error arrives as an unexpected `Problem`.
    const { code, values } = messageOf(error);
    const cause = causeOf(values?.cause);
    const name = code === 'unexpected' && SYSTEM_ERROR.exec(cause)?.[1];
    if (!name) throw error;
    const plain = PLAIN_CAUSES[name];
    throw new Problem('fileUnwritable', { file, cause: plain ? { code: plain } : cause.replaceAll(partial, file) });
  }
  function putInPlace(): void {
    try {
      whenFree(() => renameSync(partial, file));
    } catch (error) {
      unwritable(error);
    }
  }
  try {
    const written = await write(partial).catch(unwritable);
    finish(putInPlace, written);
    return written;
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw error;
  }
}
