import type { Text } from '../../../shared/examples';
import { HIDDEN, foldText } from '../../../shared/fold-text';
import type { Spelling } from '../../../shared/query/spellings';
import type { Library } from '../db/library';

/** A private-use character, which FTS5 counts as a word. It stops a phrase from matching across punctuation. */
const BREAK = '\uE000';

/** FTS5 cannot find Chinese words, so each character is indexed as a word, and a word is searched as a phrase. */
const spaced = (text: string) =>
  foldText(text.replaceAll(HIDDEN, ''))
    .replaceAll(/(?<=\p{Script=Han})\p{P}+(?=\p{Script=Han})/gu, BREAK)
    .replaceAll(/\p{Script=Han}/gu, ' $& ');

/** A zero-width space may be inside a word or between two, so what it joins is indexed both ways. */
export function indexed(text: string): string {
  const joined = text.includes('\u200b') ? text.match(/(?<![\w\u200b])\w+(?:\u200b+\w+)+/g) : null;
  return [text, ...(joined ?? []).map((words) => words.replaceAll('\u200b', ' '))].map(spaced).join(` ${BREAK} `);
}

export const indexedText = ({ title, body }: Text): Text => ({ title: indexed(title), body: indexed(body) });

/** Takes what `indexedText` gives. */
export function indexArticle(library: Library, article: number, { title, body }: Text): void {
  library.run('INSERT OR REPLACE INTO article_index (rowid, title, body) VALUES (?, ?, ?)', article, title, body);
}

/** The text as one quoted FTS5 phrase, or undefined if it holds nothing that is indexed. */
export function phraseFor(text: string): string | undefined {
  const words = spaced(text).replaceAll(/["\0]/g, ' ');
  return /[\p{L}\p{N}]/u.test(words) ? `"${words}"` : undefined;
}

/** An FTS5 query for any of these. It is empty if none holds anything that is indexed. */
export const anyPhrase = (spellings: Spelling[]) =>
  spellings.flatMap(({ text, isPrefix }) => phraseFor(text)?.concat(isPrefix ? '*' : '') ?? []).join(' OR ');

/** The keys of the articles that arrived last, of those that match an FTS5 query. */
export const lastMatches = (library: Library, match: string, limit: number, [from, to] = [0, 2 ** 52]) =>
  JSON.parse(
    library.value<string>(
      `SELECT json_group_array(rowid) FROM (SELECT rowid FROM article_index WHERE article_index MATCH ?
         AND rowid BETWEEN CAST(? AS INTEGER) AND CAST(? AS INTEGER) ORDER BY rowid DESC LIMIT ?)`,
      [match, from, to, limit],
    )!,
  ) as number[];
