// A clock can be wrong, or be set back, so the order in which backups were made is written down.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Backup } from '../../../shared/upkeep';

const orderFile = (folder: string) => join(folder, 'backup-order.txt');

const recordedNames = (folder: string) =>
  existsSync(orderFile(folder)) ? readFileSync(orderFile(folder), 'utf8').split('\n') : [];

/** Backups with no record, such as an earlier version's, count as older. They go by their stamps, with future ones last. */
export function newestFirst(folder: string, backups: Backup[]): Backup[] {
  const places = new Map(recordedNames(folder).map((name, place) => [name, place]));
  const placeOf = ({ name, createdAt }: Backup) => places.get(name) ?? (Date.parse(createdAt) > Date.now() ? -2 : -1);
  return backups.toSorted((a, b) => placeOf(b) - placeOf(a) || b.name.localeCompare(a.name));
}

/** `earlier` are the backups so far, newest first. The first record fixes their order too, before the clock moves on. */
export function recordBackup(folder: string, name: string, earlier: Backup[]): void {
  const names = existsSync(orderFile(folder)) ? [name] : [name, ...earlier.map((backup) => backup.name)].reverse();
  // The line's end comes first, so that a line which a crash cut short spoils no other.
  appendFileSync(orderFile(folder), names.map((own) => `\n${own}`).join(''), { mode: 0o600, flush: true });
}
