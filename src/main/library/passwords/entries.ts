// Which password belongs to which feed, in a library that may be moved, copied or restored.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { databaseFile } from '../upkeep/backup-files';
import { changePasswordFile, readPasswordFile, type Entry } from './file';

export interface Owner {
  library: string;
  folder: string;
}

export interface FeedLogin {
  firstUrl: string;
  url: string;
  user: string | null;
}

export function ownerOf(library: string, folder: string): Owner {
  try {
    return { library, folder: realpathSync.native(folder) };
  } catch {
    // Only the system's own call settles a name's case, but on Windows some drives do not answer it.
    return { library, folder: realpathSync(folder) };
  }
}

const hash = (...parts: unknown[]) => createHash('sha256').update(JSON.stringify(parts)).digest('hex');

const keysOf = ({ firstUrl, url, user }: FeedLogin) => ({ feed: hash(firstUrl), login: hash(new URL(url).host, user) });

/** Replaces the entries, and marks for deletion what the keychain then holds for nobody. */
function changeEntries(change: (entries: Entry[]) => Entry[]): void {
  changePasswordFile(({ entries: before, discarded }) => {
    const entries = change(before);
    const unused = before.filter(
      ({ account, staysInFile }) => !staysInFile && !entries.some((kept) => kept.account === account),
    );
    return { entries, discarded: [...new Set([...discarded, ...unused.map(({ account }) => account)])] };
  });
}

/** A copy of the library keeps its entry. One that has been moved or deleted does not. */
function without(entries: Entry[], owner: Owner, feed: FeedLogin): Entry[] {
  const keys = keysOf(feed);
  const isOfCopy = ({ folder }: Entry) =>
    folder !== null && folder !== owner.folder && existsSync(databaseFile(folder));
  return entries.filter((entry) => entry.library !== owner.library || entry.feed !== keys.feed || isOfCopy(entry));
}

/** The library's own, or else that of the library that it was copied or moved from. */
function entryIn(entries: Entry[], owner: Owner, feed: FeedLogin): Entry | undefined {
  const keys = keysOf(feed);
  const matches = entries.filter(
    (entry) => entry.library === owner.library && entry.feed === keys.feed && entry.login === keys.login,
  );
  return matches.find(({ folder }) => folder === owner.folder) ?? matches.at(-1);
}

export const findEntry = (owner: Owner, feed: FeedLogin) => entryIn(readPasswordFile().entries, owner, feed);

export function savePassword(owner: Owner, feed: FeedLogin, password: string): void {
  // Not every keychain takes an empty password.
  const entry = { ...owner, ...keysOf(feed), account: randomUUID(), password, staysInFile: password === '' };
  changeEntries((entries) => [...without(entries, owner, feed), entry]);
}

export const forgetPassword = (owner: Owner, feed: FeedLogin) =>
  changeEntries((entries) => without(entries, owner, feed));

/** Gives a moved or copied library entries of its own, so that a change in the one leaves the other's passwords alone. */
export function claimPasswords(owner: Owner, feeds: FeedLogin[]): void {
  changeEntries((before) => {
    let entries = before.map((entry) =>
      entry.folder === owner.folder && entry.library !== owner.library ? { ...entry, folder: null } : entry,
    );
    for (const feed of feeds) {
      const entry = entryIn(entries, owner, feed);
      if (entry && entry.folder !== owner.folder) entries = [...without(entries, owner, feed), { ...entry, ...owner }];
    }
    return entries;
  });
}

/** The accounts that wait to be put into the keychain, with their passwords, and those that wait to be deleted from it. */
export function keychainWork() {
  const { entries, discarded } = readPasswordFile();
  const waiting = entries.flatMap(({ account, password, staysInFile }) =>
    password === undefined || staysInFile ? [] : [[account, password] as const],
  );
  return { waiting: new Map(waiting), discarded };
}

export function markInKeychain(account: string): void {
  changePasswordFile(({ entries, discarded }) => ({
    entries: entries.map((entry) =>
      entry.account === account ? { ...entry, password: undefined, staysInFile: false } : entry,
    ),
    // Its feed may have been removed meanwhile.
    discarded: entries.some((entry) => entry.account === account) ? discarded : [...new Set([...discarded, account])],
  }));
}

export const markStaysInFile = (account: string) =>
  changeEntries((entries) =>
    entries.map((entry) =>
      entry.account === account && entry.password !== undefined ? { ...entry, staysInFile: true } : entry,
    ),
  );

export const markDeleted = (account: string) =>
  changePasswordFile(({ entries, discarded }) => ({
    entries,
    discarded: discarded.filter((other) => other !== account),
  }));
