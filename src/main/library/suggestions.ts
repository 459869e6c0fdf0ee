import type { Article } from '../../shared/articles';
import type { Library } from './library';
import { ensureTag, findTag, newestTag } from './tags';

/** The articles on which a model with these labels could suggest anything, or that hold an older model's suggestions. */
export function articlesToTag(library: Library, labels: string[]): number[] {
  const newest = Math.max(...labels.map((name) => findTag(library, name) ?? Number.MAX_SAFE_INTEGER));
  return library.column<number>(
    'SELECT id FROM articles WHERE coalesce(reviewed_through, 0) < ? OR id IN (SELECT article_id FROM suggestions) ORDER BY id DESC',
    newest,
  );
}

/** Replaces these articles' suggestions, and touches no decision. Returns how many now show one. */
export function replaceSuggestions(
  library: Library,
  model: string,
  articles: Pick<Article, 'key' | 'suggested'>[],
): number {
  return library.write(() => {
    for (const { key, suggested } of articles) {
      library.run('DELETE FROM suggestions WHERE article_id = ?', key);
      for (const { name, confidence } of suggested) {
        const sql = 'INSERT OR IGNORE INTO suggestions SELECT id, ?, ?, ? FROM articles WHERE id = ?';
        library.run(sql, ensureTag(library, name), confidence, model, key);
      }
    }
    return articles.filter(({ key }) => library.value('SELECT 1 FROM open_suggestions WHERE article_id = ?', key))
      .length;
  });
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
