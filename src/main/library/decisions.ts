import { Problem } from '../../shared/problem';
import type { Library } from './library';
import { ensureTag, findTag, newestTag } from './tags';

function requireArticle(library: Library, article: number): void {
  if (!library.value('SELECT 1 FROM articles WHERE id = ?', article)) throw new Problem('unknownArticle');
}

export function putDecision(
  library: Library,
  article: number,
  tag: number,
  confirmed: boolean,
  origin: 'analyst' | 'import',
): void {
  library.run(
    'INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?, ?)',
    article,
    tag,
    Number(confirmed),
    origin,
    Date.now(),
  );
}

export function dropDecision(library: Library, article: number, tag: number | undefined): void {
  library.run('DELETE FROM decisions WHERE article_id = ? AND tag_id = ?', article, tag);
}

export function decide(
  library: Library,
  article: number,
  tag: string,
  verdict: 'confirm' | 'reject' | 'undecide',
): void {
  library.write(() => {
    requireArticle(library, article);
    if (verdict === 'undecide') dropDecision(library, article, findTag(library, tag));
    else putDecision(library, article, ensureTag(library, tag), verdict === 'confirm', 'analyst');
  });
}

/** Reviewing says that the article lacks every other tag that the library has now. Its split outlasts an unreview. */
export function review(library: Library, article: number, reviewed: boolean, confirm: string[]): void {
  library.write(() => {
    requireArticle(library, article);
    for (const tag of confirm) decide(library, article, tag, 'confirm');
    const sql = 'UPDATE articles SET reviewed_through = ?, reopened = ? WHERE id = ?';
    library.run(sql, reviewed ? newestTag(library) : null, Number(!reviewed), article);
  });
}
