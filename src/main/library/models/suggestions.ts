import type { Library } from '../db/library';
import { findTag, newestTag, resolveTag, tagForLabel } from '../triage/tags';

/** The articles on which a model with these labels could suggest anything, or that hold an older model's suggestions. */
export function articlesToTag(library: Library, labels: string[], only?: number[]): number[] {
  const newest = Math.max(...labels.map((name) => findTag(library, name) ?? Number.MAX_SAFE_INTEGER));
  const open =
    '(coalesce(reviewed_through, 0) < ? OR EXISTS (SELECT 1 FROM suggestions WHERE article_id = articles.id))';
  return only
    ? library.column(
        `SELECT id FROM articles WHERE ${open} AND id IN (SELECT value FROM json_each(?)) ORDER BY id DESC`,
        newest,
        JSON.stringify(only),
      )
    : library.column(`SELECT id FROM articles WHERE ${open} ORDER BY +id DESC`, newest);
}

export interface Scored {
  key: number;
  suggested: { name: string; confidence: number }[];
  nearMisses: { name: string; confidence: number }[];
}

/** Replaces these articles' suggestions, and touches no decision. Returns how many now show one. */
export async function replaceSuggestions(library: Library, model: string, articles: Scored[]): Promise<number> {
  let showing = 0;
  await library.writeInSlices(articles, ({ key, suggested, nearMisses }) => {
    for (const table of ['suggestions', 'near_misses']) library.run(`DELETE FROM ${table} WHERE article_id = ?`, key);
    for (const { name, confidence } of suggested) {
      const sql = 'INSERT OR IGNORE INTO suggestions SELECT id, ?, ?, ? FROM articles WHERE id = ?';
      library.run(sql, tagForLabel(library, name), confidence, model, key);
    }
    for (const { name, confidence } of nearMisses) {
      const sql =
        'INSERT OR IGNORE INTO near_misses SELECT a.id, t.id, ? FROM articles a, tags t WHERE a.id = ? AND t.id = ?';
      library.run(sql, confidence, key, resolveTag(library, name) ?? null);
    }
    if (library.value('SELECT 1 FROM open_suggestions WHERE article_id = ? AND model_id IS NOT NULL', key)) showing++;
  });
  return showing;
}

/** Whether any of these articles has a tag left for a model to suggest. */
export const anyUnsettled = (library: Library, articles: number[]) =>
  Boolean(
    library.value(
      'SELECT 1 FROM articles WHERE id IN (SELECT value FROM json_each(?)) AND coalesce(reviewed_through, -1) < ?',
      JSON.stringify(articles),
      newestTag(library),
    ),
  );
