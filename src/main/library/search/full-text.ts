import type { Text } from '../../../shared/examples';
import { HIDDEN, foldText } from '../../../shared/fold-text';
import type { Spelling } from '../../../shared/query/spellings';
import { CHINESE, PUNCTUATION, TextBuilder, kindOf, widthOf } from '../../ml/text/characters';
import type { Library } from '../db/library';

/** A private-use character, which FTS5 counts as a word. It stops a phrase from matching across punctuation. */
const BREAK = '\uE000';

const SPACE = 32;

/** Where the punctuation that begins here ends, if Chinese follows it. Otherwise `from`. */
function afterBreak(text: string, from: number): number {
  for (let at = from; at < text.length;) {
    const code = text.codePointAt(at)!;
    if (kindOf(code) & CHINESE) return at;
    if (!(kindOf(code) & PUNCTUATION)) break;
    at += widthOf(code);
  }
  return from;
}

/** FTS5 cannot find Chinese words, so each character is indexed as a word, and a word is searched as a phrase. */
function spaced(written: string): string {
  if (!/[^\0-\x7f]/.test(written)) return written.toLowerCase();
  const text = foldText(written.replaceAll(HIDDEN, ''));
  const words = new TextBuilder(2 * text.length);
  for (let at = 0, followsChinese = 0; at < text.length;) {
    const code = text.codePointAt(at)!;
    const isChinese = kindOf(code) & CHINESE;
    const end = followsChinese && !isChinese ? afterBreak(text, at) : at;
    if (isChinese || followsChinese) words.add(SPACE);
    words.add(end > at ? BREAK.charCodeAt(0) : code);
    at = end > at ? end : at + widthOf(code);
    followsChinese = isChinese;
  }
  return words.toString();
}

/** A zero-width space may be inside a word or between two, so what it joins is indexed both ways. */
export function indexed(text: string): string {
  const joined = text.includes('\u200b') ? text.match(/(?<![\w\u200b])\w+(?:\u200b+\w+)+/g) : null;
  if (!joined) return spaced(text);
  return [text, ...joined.map((words) => words.replaceAll('\u200b', ' '))].map(spaced).join(` ${BREAK} `);
}

export const indexedText = ({ title, body }: Text): Text => ({ title: indexed(title), body: indexed(body) });

/**
 * FTS5 keeps these in the library. With them it writes a whole batch as one part of the index, and merges eight parts
 * at a time instead of four, so that each word is copied less often.
 */
export function paceIndex(library: Library): void {
  if (library.value("SELECT 1 FROM article_index_config WHERE k = 'hashsize'")) return;
  library.run(`INSERT INTO article_index (article_index, rank) VALUES ('automerge', 8), ('hashsize', ${2 ** 23})`);
}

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
