// Finds a query's words in a text, as the full-text index does, and minds the signs that the index leaves out.
import { escapeRegExp, plainText, type Span } from '../fold-text';

/** One way in which a searched word may be written. */
export interface Spelling {
  text: string;
  /** Whether the last word may go on. */
  isPrefix?: true;
  /** Whether it counts only letter for letter, as US and not "us", or S.A and not "it's a". */
  isLiteral?: true;
}

const LETTER = String.raw`[[\p{L}\p{N}]--\p{Script=Han}]`;
const WORD = new RegExp(String.raw`(\p{Script=Han}|${LETTER}+)`, 'v');
const GAP = String.raw`[^\p{L}\p{N}]`;
const SIGNS = { before: /[$€£¥+\-*#@]+$/, between: /[$€£¥%+&]/g, after: /^ ?[%+\-#]+/ };

const isHan = (word: string) => /\p{Script=Han}/u.test(word);
const isNumber = (word: string) => /^\d+$/.test(word);

/** The pattern, and whether it asks for more than the index knows. */
function read({ text, isPrefix, isLiteral }: Spelling): { source: string; hasSigns: boolean } {
  const plain = plainText(text).text.trim();
  // Gaps and words by turns.
  const pieces = plain.split(WORD);
  if (pieces.length === 1) return { source: escapeRegExp(plain), hasSigns: true };
  let hasSigns = false;
  const signed = (source: string) => ((hasSigns = true), source);

  function gap(own: string, before: string | undefined, after: string | undefined): string {
    if (before === undefined) {
      const signs = SIGNS.before.exec(own)?.[0];
      if (signs) return signed((signs === '-' ? String.raw`(?<!\d%?)` : '') + escapeRegExp(signs));
      return isHan(after!) ? '' : `(?<!${LETTER})`;
    }
    if (after === undefined) {
      const signs = SIGNS.after.exec(own)?.[0];
      const space = signs && /^[ %]/.test(signs) ? String.raw`\s*` : '';
      // AA- is not the start of AA-rated.
      if (signs) return signed(space + escapeRegExp(signs.trim()) + (/^-+$/.test(signs) ? `(?!${LETTER})` : ''));
      return isHan(before) ? '' : isPrefix ? `${LETTER}*` : `(?!${LETTER})`;
    }
    if (isLiteral || (own === '.' && /\d$/.test(before) && /^\d/.test(after))) return signed(escapeRegExp(own));
    const signs = own.match(SIGNS.between);
    if (signs) return signed(['', ...signs.map(escapeRegExp), ''].join(`${GAP}*`));
    if (isHan(before) && isHan(after)) return own.trim() ? `${GAP}+` : String.raw`\s*`;
    return isHan(before) || isHan(after) ? `${GAP}*` : `${GAP}+`;
  }

  const source = pieces.map((piece, i) => (i % 2 ? piece : gap(piece, pieces[i - 1], pieces[i + 1]))).join('');
  // 98% is not the end of 1.98%.
  const opening = hasSigns && isNumber(pieces[1]!) ? String.raw`(?<!\d[.,])` : '';
  return { source: opening + source, hasSigns: hasSigns || Boolean(isLiteral) };
}

/** Whether the index finds more than this spelling, so that the text itself must be read. */
export const needsText = (spelling: Spelling) => read(spelling).hasSigns;

/** Patterns for a folded text, of which any may match. */
export function patternsOf(spellings: Spelling[]): RegExp[] {
  return [true, false].flatMap((isLiteral) => {
    const sources = spellings
      .filter((spelling) => Boolean(spelling.isLiteral) === isLiteral)
      .toSorted((a, b) => b.text.length - a.text.length)
      .map((spelling) => read(spelling).source)
      .filter(Boolean);
    return sources.length > 0 ? new RegExp(sources.join('|'), isLiteral ? 'gv' : 'giv') : [];
  });
}

/** Makes a function that tells where a text has any of these, in order. */
export function spellingFinder(spellings: Spelling[]): (text: string) => Span[] {
  const patterns = patternsOf(spellings);
  return (written) => {
    if (patterns.length === 0) return [];
    const { text, original } = plainText(written);
    return patterns
      .flatMap((pattern) => [...text.matchAll(pattern)])
      .map(({ 0: found, index }) => original({ start: index, end: index + found.length }))
      .sort((a, b) => a.start - b.start);
  };
}
