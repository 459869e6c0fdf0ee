// Reads and writes models' rows in a database of any format, such as a backup.
import type Database from 'better-sqlite3';
import type { StoredSummary } from '../../../shared/model-list';
import { sweepSql } from '../pipeline/triggers';
import { tagKey } from '../triage/tags';
import type { Listing } from './model-files';

const hasTable = (db: Database.Database, name: string) =>
  Boolean(db.prepare("SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ?").get(name));

export const modelsListedIn = (db: Database.Database) =>
  hasTable(db, 'models') ? (db.prepare('SELECT id FROM models').pluck().all() as string[]) : [];

function labelsIn(db: Database.Database, id: string): Listing['labels'] {
  if (!hasTable(db, 'model_tags')) return [];
  const keysOf = db
    .prepare('SELECT key FROM tags WHERE id = @tagId UNION ALL SELECT key FROM former_names WHERE tag_id = @tagId')
    .pluck();
  return db
    .prepare<[string], Omit<Listing['labels'][number], 'keys'>>(
      'SELECT label, shift, tag_id AS tagId FROM model_tags WHERE model_id = ?',
    )
    .all(id)
    .map((row) => ({ ...row, keys: keysOf.all({ tagId: row.tagId }) as string[] }));
}

export const listingIn = (db: Database.Database, id: string): Listing => ({
  summary: JSON.parse(db.prepare('SELECT summary FROM models WHERE id = ?').pluck().get(id) as string) as StoredSummary,
  labels: labelsIn(db, id),
  lastArticle: Number(db.prepare("SELECT seq FROM sqlite_sequence WHERE name = 'articles'").pluck().get() ?? 0),
});

/** An id alone is not enough, since a restored library may have given it to another tag. */
function tagFor(db: Database.Database, tagId: number | null, keys: string[]): number | undefined {
  const named = db.prepare('SELECT id FROM tags WHERE key = ? UNION ALL SELECT tag_id FROM former_names WHERE key = ?');
  const found = keys.flatMap((key) => named.pluck().all(key, key) as number[]);
  return found.find((id) => id === tagId) ?? found[0];
}

/** Makes no tag. A label whose tag is not there gets no row, and goes by its name. */
export function addListing(db: Database.Database, { summary, labels, lastArticle }: Listing): void {
  db.prepare('INSERT INTO models VALUES (?, ?)').run(summary.id, JSON.stringify(summary));
  // New articles must not get the ids of those that the model learned from.
  db.exec(
    "INSERT INTO sqlite_sequence SELECT 'articles', 0 WHERE 'articles' NOT IN (SELECT name FROM sqlite_sequence)",
  );
  db.prepare("UPDATE sqlite_sequence SET seq = max(seq, CAST(? AS INTEGER)) WHERE name = 'articles'").run(lastArticle);
  // The upgrade that makes this table also fills it.
  if (!hasTable(db, 'model_tags')) return;
  for (const { label, shift, tagId, keys } of labels) {
    const tag = tagFor(db, tagId, [...keys, tagKey(label)]);
    if (tag !== undefined || tagId === null)
      db.prepare('INSERT INTO model_tags VALUES (?, ?, ?, ?)').run(summary.id, label, tag ?? null, shift);
  }
}

export function dropListing(db: Database.Database, id: string): void {
  db.prepare('DELETE FROM models WHERE id = ?').run(id);
  const wasActive = db.prepare("DELETE FROM settings WHERE name = 'activeModel' AND value = ?").run(id).changes > 0;
  // This connection has none of the pipeline's triggers, and an earlier format has no pipeline.
  if (!hasTable(db, 'sweeps')) db.prepare('DELETE FROM suggestions WHERE model_id = ?').run(id);
  else if (wasActive) db.exec(sweepSql('suggestions'));
}
