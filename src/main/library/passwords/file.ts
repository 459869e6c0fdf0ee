// A file outside every library, for its owner alone. It says where each feed's password is, and holds those that no keychain has.
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { Problem, causeOf } from '../../../shared/problem';
import { PASSWORD_FILE } from '../../data-folders';
import { tryLock } from '../db/locks';
import { createForOwner } from '../db/permissions';
import { whenFree } from '../../../shared/when-free';

const FOLDER = dirname(PASSWORD_FILE);
const LOCK_FILE = join(FOLDER, 'lock');
const WAIT_MS = 10_000;

const entrySchema = z.object({
  /** A library's copies share its id, and are told apart by their folders. Null once another library has taken the folder. */
  library: z.string(),
  folder: z.string().nullable(),
  /** Hashes: of the feed's first address, and of the host and the user that the password was given for. */
  feed: z.string(),
  login: z.string(),
  /** Its name in the keychain. Each new password gets a new one. */
  account: z.string(),
  /** Until the keychain has it, or for good if it `staysInFile`. */
  password: z.string().optional(),
  staysInFile: z.boolean().optional(),
});
export type Entry = z.infer<typeof entrySchema>;

const contentsSchema = z.object({
  entries: z.array(entrySchema),
  /** Accounts that are still to be deleted from the keychain. */
  discarded: z.array(z.string()),
});
export type Contents = z.infer<typeof contentsSchema>;

const unusable = (error: unknown) =>
  error instanceof Problem
    ? error
    : new Problem('passwordFileUnusable', { file: PASSWORD_FILE, cause: causeOf(error) });

function parse(text: string): Contents {
  try {
    return contentsSchema.parse(JSON.parse(text));
  } catch {
    // The parser's own message would quote a password.
    throw new Problem('passwordFileDamaged', { file: PASSWORD_FILE });
  }
}

export function readPasswordFile(): Contents {
  try {
    return existsSync(PASSWORD_FILE) ? parse(readFileSync(PASSWORD_FILE, 'utf8')) : { entries: [], discarded: [] };
  } catch (error) {
    throw unusable(error);
  }
}

/** The part's name is fixed, so that the next write replaces one that a kill has left. */
function writeDurably(contents: Contents): void {
  const part = `${PASSWORD_FILE}.part`;
  writeFileSync(part, JSON.stringify(contents), { mode: 0o600, flush: true });
  whenFree(() => renameSync(part, PASSWORD_FILE));
  if (process.platform === 'win32') return;
  const folder = openSync(FOLDER, 'r');
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}

/** One process at a time. `change` may be called twice, since one that changes nothing needs no lock and writes nothing. */
export function changePasswordFile(change: (contents: Contents) => Contents): void {
  const before = readPasswordFile();
  if (JSON.stringify(change(before)) === JSON.stringify(before)) return;
  try {
    mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
    createForOwner(LOCK_FILE);
    const lock = tryLock(LOCK_FILE, 'alone', WAIT_MS);
    if (!lock) throw new Error('another Tagwire is writing to it');
    try {
      writeDurably(change(readPasswordFile()));
    } finally {
      lock.release();
    }
  } catch (error) {
    throw unusable(error);
  }
}
