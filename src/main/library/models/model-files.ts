// A model's files never change. They outlive its deletion for as long as a backup lists it.
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { StoredSummary } from '../../../shared/model-list';
import { Problem } from '../../../shared/problem';
import { whenFree } from '../../../shared/when-free';
import { tryLock, type Lock } from '../db/locks';
import { createForOwner } from '../db/permissions';

/** Anything with a library's folder. */
type Place = { folder: string };

const LOCK_WAIT_MS = 30_000;

/** The linear model that was trained beside another, on the same articles. Stored files keep this ending. */
export const baselineOf = (id: string) => `${id}.yardstick`;

/** Everything in it can be deleted while no training runs. */
export function cacheFolder({ folder }: Place): string {
  mkdirSync(join(folder, 'cache'), { recursive: true, mode: 0o700 });
  return join(folder, 'cache');
}

const inModels = ({ folder }: Place, name = '') => join(folder, 'models', name);

export const modelFiles = (place: Place, id: string) => ({
  model: inModels(place, `${id}.tagwire`),
  heldOut: inModels(place, `${id}.heldout`),
  testScores: join(place.folder, 'cache', `${id}.scores`),
});

const listingFile = (place: Place, id: string) => inModels(place, `${id}.tagwire.listing`);
const deletionMark = (place: Place, id: string) => inModels(place, `${id}.tagwire.deleted`);

const idsEnding = (place: Place, ending: string) =>
  (existsSync(inModels(place)) ? readdirSync(inModels(place)) : [])
    .filter((name) => name.endsWith(ending))
    .map((name) => name.slice(0, -ending.length));

/** Every model that has a file, baselines apart. */
export const modelsOnDisk = (place: Place) => idsEnding(place, '.tagwire').filter((id) => !id.endsWith(baselineOf('')));

export const modelsMarkedDeleted = (place: Place) => idsEnding(place, '.tagwire.deleted');

export function markDeleted(place: Place, id: string): void {
  if (existsSync(inModels(place))) writeFileSync(deletionMark(place, id), '', { mode: 0o600 });
}

/** Must come before a deleted model's files are written again, as a starter's may be. */
export function unmarkDeleted(place: Place, id: string): void {
  if (!existsSync(deletionMark(place, id))) return;
  const lock = holdModelFiles(place);
  try {
    rmSync(deletionMark(place, id), { force: true });
  } finally {
    lock.release();
  }
}

/** The mark goes last, so that a removal which is broken off is made again. */
export function removeModelFiles(place: Place, id: string): void {
  const files = [id, baselineOf(id)].flatMap((name) => Object.values(modelFiles(place, name)));
  for (const file of [...files, listingFile(place, id), deletionMark(place, id)]) rmSync(file, { force: true });
}

export function modelsLockFile(place: Place): string {
  const file = join(cacheFolder(place), 'models.lock');
  createForOwner(file);
  return file;
}

/** While it is held, no process removes the files of a deleted model. */
export function holdModelFiles(place: Place): Lock {
  const lock = tryLock(modelsLockFile(place), 'shared', LOCK_WAIT_MS);
  if (!lock) throw new Problem('libraryInUse');
  return lock;
}

/** What the database says of a model, in a form that another database can take. */
export interface Listing {
  summary: StoredSummary;
  /** `keys` are the names of the label's tag, today's first. A label whose tag was deleted has no tag id. */
  labels: { label: string; shift: number; tagId: number | null; keys: string[] }[];
  /** No article that the model's held-out scores name has a higher id. */
  lastArticle: number;
}

/** Kept beside the model, since a restore may have no database to read it from. */
export const writeListing = (place: Place, listing: Listing) =>
  whenFree(() =>
    writeFileAtomic.sync(listingFile(place, listing.summary.id), JSON.stringify(listing), { mode: 0o600 }),
  );

export function readListing(place: Place, id: string): Listing | undefined {
  try {
    return JSON.parse(readFileSync(listingFile(place, id), 'utf8')) as Listing;
  } catch {
    return undefined;
  }
}
