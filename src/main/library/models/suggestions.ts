import type { Library } from '../db/library';
import { IS_OPEN } from '../triage/undecided';

const AMONG_KEYS = 'IN (SELECT value FROM json_each(@keys))';

/** A review settles the tags that the library had then. This leaves the articles with a later one of the model's. */
const IS_UNSETTLED = `(id IN (SELECT article_id FROM undecided) OR coalesce(reviewed_through, 0) <
  coalesce((SELECT max(tag_id) FROM model_tags WHERE model_id = @model), (SELECT max(id) FROM tags)))`;

/** Those of the articles on which the model could suggest anything. */
export const unsettledArticles = (library: Library, model: string, keys: number[]) =>
  library.column<number>(`SELECT id FROM articles WHERE id ${AMONG_KEYS} AND ${IS_UNSETTLED} ORDER BY id DESC`, {
    model,
    keys: JSON.stringify(keys),
  });

export const countUnsettled = (library: Library, model: string) =>
  library.value<number>(`SELECT count(*) FROM articles WHERE ${IS_UNSETTLED}`, { model })!;

/** How many articles show a model's suggestion: of these, or of the whole library. */
export const countSuggested = (library: Library, keys?: number[]) =>
  library.value<number>(
    `SELECT count(*) FROM articles a WHERE ${keys ? `id ${AMONG_KEYS} AND` : ''} EXISTS (
       SELECT 1 FROM suggestions s WHERE article_id = a.id AND ${IS_OPEN})`,
    keys ? { keys: JSON.stringify(keys) } : {},
  )!;

/** Those of the articles that hold any of a model's scores. */
export const scoredArticles = (library: Library, keys: number[]) =>
  library.column<number>(
    `SELECT article_id FROM suggestions WHERE article_id ${AMONG_KEYS} UNION SELECT article_id FROM near_misses WHERE article_id ${AMONG_KEYS}`,
    { keys: JSON.stringify(keys) },
  );

export interface Scored {
  key: number;
  model?: string;
  suggested: { tag: number; confidence: number }[];
  nearMisses: { tag: number; confidence: number }[];
}

/** Touches no decision, and leaves out any tag that has been deleted since the scoring. */
export function replaceSuggestions(library: Library, { key, model, suggested, nearMisses }: Scored): void {
  const both = 'FROM articles a, tags t WHERE a.id = ? AND t.id = ?';
  for (const table of ['suggestions', 'near_misses']) library.run(`DELETE FROM ${table} WHERE article_id = ?`, key);
  for (const { tag, confidence } of suggested)
    library.run(`INSERT INTO suggestions SELECT a.id, t.id, ?, ? ${both}`, confidence, model, key, tag);
  for (const { tag, confidence } of nearMisses)
    library.run(`INSERT INTO near_misses SELECT a.id, t.id, ? ${both}`, confidence, key, tag);
}
