import type { Text } from '../../../shared/examples';
import { foldText } from '../../../shared/fold-text';
import type { Library } from '../db/library';

/** A private-use character, which FTS5 counts as a word. It stops a phrase from matching across punctuation. */
const BREAK = '\uE000';

/** FTS5 cannot find Chinese words, so each character is indexed as a word, and a word is searched as a phrase. */
const indexed = (text: string) =>
  foldText(text)
    .replaceAll(/(?<=\p{Script=Han})\p{P}+(?=\p{Script=Han})/gu, BREAK)
    .replaceAll(/\p{Script=Han}/gu, ' $& ');

export const indexedText = ({ title, body }: Text): Text => ({ title: indexed(title), body: indexed(body) });

/** Takes what `indexedText` gives. */
export function indexArticle(library: Library, article: number, { title, body }: Text): void {
  library.run('INSERT OR REPLACE INTO article_index (rowid, title, body) VALUES (?, ?, ?)', article, title, body);
}

/** The text as one quoted FTS5 phrase, or undefined if it holds nothing that is indexed. */
export function phraseFor(text: string): string | undefined {
  const words = indexed(text).replaceAll(/["\0]/g, ' ');
  return /[\p{L}\p{N}]/u.test(words) ? `"${words}"` : undefined;
}
