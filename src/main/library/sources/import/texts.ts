import type { Details } from '../../../../shared/articles';
import type { Text } from '../../../../shared/examples';
import { indexArticle, indexedText } from '../../search/full-text';
import type { Library } from '../../db/library';
import { textHash } from './identity';

export const hasDetails = ({ html, author, categories }: Details) => Boolean(html || author || categories?.length);

export function storeDetails(library: Library, article: number, details: Details): void {
  if (!hasDetails(details)) return;
  const { html, author, categories } = details;
  library.run('INSERT OR REPLACE INTO article_details VALUES (?, ?, ?, ?)', [
    article,
    author || null,
    JSON.stringify(categories ?? []),
    html || null,
  ]);
}

/** Gives an article another text, and keeps the earlier one. Returns false if it has that text already. */
export function replaceText(library: Library, article: number, text: Text & Pick<Details, 'html'>): boolean {
  const hash = textHash(text);
  const { changes } = library.run(
    'INSERT INTO earlier_texts SELECT id, ?, text_hash, title, body FROM articles WHERE id = ? AND text_hash != ?',
    [Date.now(), article, hash],
  );
  if (changes === 0) return false;
  library.run(
    'UPDATE articles SET title = ?, body = ?, text_hash = ? WHERE id = ?',
    text.title,
    text.body,
    hash,
    article,
  );
  library.run(
    `INSERT INTO article_details (article_id, categories, html) VALUES (?, '[]', ?) ON CONFLICT DO UPDATE SET html = excluded.html`,
    article,
    text.html || null,
  );
  indexArticle(library, article, indexedText(text));
  return true;
}
