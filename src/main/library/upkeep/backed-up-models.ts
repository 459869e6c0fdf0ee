// Backups hold no model file, so the files in the library's folder have to serve them all.
import { existsSync } from 'node:fs';
import type Database from 'better-sqlite3';
import type { Library } from '../db/library';
import { tryLock } from '../db/locks';
import { addListing, dropListing, listingIn, modelsListedIn } from '../models/listings';
import {
  modelsLockFile,
  modelsMarkedDeleted,
  modelsOnDisk,
  readListing,
  removeModelFiles,
  type Listing,
} from '../models/model-files';
import { backupFile, listBackups } from './backup-files';
import { openDatabase } from '../db/open-database';

const backupFiles = (folder: string) => listBackups(folder).map(({ name }) => backupFile(folder, name));

function withDatabase<T>(file: string, work: (db: Database.Database) => T): T {
  // Opened for reading only, a file in WAL mode would leave its log behind.
  const db = openDatabase(file, { fileMustExist: true });
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** A damaged backup needs no model, since it cannot be restored. One that merely cannot be read now may need any. */
function neededBy(file: string, candidates: string[]): string[] {
  try {
    return withDatabase(file, modelsListedIn);
  } catch (error) {
    return /CORRUPT|NOTADB/.test(String((error as NodeJS.ErrnoException).code)) || !existsSync(file) ? [] : candidates;
  }
}

/** Removes the files of deleted models that no backup lists. While a backup is being made, that is left for later. */
export function removeUnneededModelFiles(library: Library): void {
  const lock = modelsMarkedDeleted(library).length > 0 && tryLock(modelsLockFile(library));
  if (!lock) return;
  try {
    const deleted = modelsMarkedDeleted(library);
    const needed = new Set([
      ...modelsListedIn(library.db),
      ...backupFiles(library.folder).flatMap((file) => neededBy(file, deleted)),
    ]);
    for (const id of deleted) if (!needed.has(id)) removeModelFiles(library, id);
  } finally {
    lock.release();
  }
}

function listingsIn(file: string, isWanted: (id: string) => boolean): Listing[] {
  return withDatabase(file, (db) =>
    modelsListedIn(db)
      .filter(isWanted)
      .map((id) => listingIn(db, id)),
  );
}

/** Each comes from the newest record of it: the library, or else a backup, or else the file beside the model. */
function findListings(folder: string, ids: string[], library?: string): Listing[] {
  const left = new Set(ids);
  const found = library ? listingsIn(library, (id) => left.delete(id)) : [];
  for (const id of modelsMarkedDeleted({ folder })) left.delete(id);
  for (const file of backupFiles(folder)) {
    try {
      if (left.size > 0) found.push(...listingsIn(file, (id) => left.has(id)));
    } catch {
      // Another backup's damage must not stop this restore.
    }
    for (const { summary } of found) left.delete(summary.id);
  }
  return [...found, ...[...left].flatMap((id) => readListing({ folder }, id) ?? [])];
}

/**
 * Lists, in the copy of a backup that is about to be restored, the models that have been added since. `library` is the
 * database that it replaces, if that is sound. Returns the ids of all that the copy now lists.
 */
export function keepLaterModels(folder: string, copy: string, library?: string): string[] {
  return withDatabase(copy, (db) =>
    db.transaction(() => {
      const [listed, onDisk] = [modelsListedIn(db), modelsOnDisk({ folder })];
      // Earlier versions removed an interim model's files even when a backup listed it.
      for (const id of listed.filter((own) => !onDisk.includes(own)))
        if (listingIn(db, id).summary.notes.some(({ code }) => code === 'standIn')) dropListing(db, id);
      const later = findListings(
        folder,
        onDisk.filter((id) => !listed.includes(id)),
        library,
      );
      for (const listing of later.sort((a, b) => a.summary.createdAt.localeCompare(b.summary.createdAt)))
        addListing(db, listing);
      return modelsListedIn(db);
    })(),
  );
}
