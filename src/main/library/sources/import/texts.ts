import type { Details } from '../../../../shared/articles';
import type { Text } from '../../../../shared/examples';
import { indexArticle, indexedText } from '../../search/full-text';
import type { Library } from '../../db/library';
import { textHash } from './identity';

export function storeDetails(library: Library, article: number, { html, author, categories }: Details): void {
  if (!html && !author && !categories?.length) return;
  library.run('INSERT OR REPLACE INTO article_details VALUES (?, ?, ?, ?)', [
    article,
    author || null,
    JSON.stringify(categories ?? []),
    html || null,
  ]);
}

/** Gives an article another text, and keeps the earlier one. */
export function replaceText(library: Library, article: number, text: Text & Pick<Details, 'html'>): void {
  library.run(
    'INSERT INTO earlier_texts SELECT id, ?, text_hash, title, body FROM articles WHERE id = ?',
    Date.now(),
    article,
  );
  library.run(
    'UPDATE articles SET title = ?, body = ?, text_hash = ? WHERE id = ?',
    text.title,
    text.body,
    textHash(text),
    article,
  );
  library.run(
    `INSERT INTO article_details (article_id, categories, html) VALUES (?, '[]', ?) ON CONFLICT DO UPDATE SET html = excluded.html`,
    article,
    text.html || null,
  );
  indexArticle(library, article, indexedText(text));
}
