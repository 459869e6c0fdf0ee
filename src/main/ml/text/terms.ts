// Terms need no word splitter, and are kept only as hashes, which makes them quick to find and to count.
import type { Text } from '../../../shared/examples';
import { foldText } from '../../../shared/fold-text';

const BODY_READ = 3000;
/** Stands in for a missing headline. A Chinese character counts as 2.4 letters. */
const OPENING_LETTERS = 120;
const STEM_LETTERS = 5;
/** Pairs of words help in an article's opening, and further on only add to its length. */
const PAIRS_WITHIN = 400;
const MOST_DIGITS = 4;

const [OTHER, LETTER, DIGIT, CHARACTER] = [1, 2, 3, 4];
const [AMPERSAND, S] = [38, 115];
/** A space, a hyphen or the end of a line leaves two words a pair. */
const joinsWords = (unit: number) => unit === 32 || unit === 45 || unit === 10;
/** Scripts that put no space between words. The halves of a surrogate pair are mostly rare Chinese characters. */
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}\p{Surrogate}]/u;
const kinds = new Uint8Array(0x10000);
const simplified = new Uint16Array(0x10000);

function classify(unit: number): number {
  const text = String.fromCharCode(unit);
  simplified[unit] = foldText(text).charCodeAt(0);
  if (UNSPACED.test(text)) return (kinds[unit] = CHARACTER);
  return (kinds[unit] = /[\p{L}\p{M}]/u.test(text) ? LETTER : /\p{N}/u.test(text) ? DIGIT : OTHER);
}

const kindOf = (unit: number) => kinds[unit] || classify(unit);

function extended(hash: number, unit: number): number {
  const mixed = Math.imul(hash ^ unit, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

const [START, STEM, NUMBER] = [0x2545f491, 0x10001, 0x10002];

/** A term of the text has an even hash, and the same term in the headline has the next odd one. */
export const inHeadline = (term: number) => term | 1;
export const isOfHeadline = (term: number) => (term & 1) === 1;

type Grain = 'character' | 'characterPair' | 'word' | 'stem' | 'wordPair' | 'number';

/**
 * Chinese characters and their pairs; other words without a plural's s, their first five letters
 * and their pairs; and numbers by their length.
 */
export function forEachTerm(given: string, take: (term: number, grain: Grain) => void): void {
  const text = given.normalize('NFKC').toLowerCase();
  const kindAt = (at: number) => (at < text.length ? kindOf(text.charCodeAt(at)) : OTHER);
  let [lastCharacter, lastWord] = [0, 0];
  for (let at = 0; at < text.length;) {
    const unit = text.charCodeAt(at);
    const kind = kindOf(unit);
    const start = at++;
    if (kind !== CHARACTER) lastCharacter = 0;
    if (kind !== LETTER && !joinsWords(unit)) lastWord = 0;

    if (kind === CHARACTER) {
      if (lastCharacter !== 0) take(extended(lastCharacter, simplified[unit]!) & ~1, 'characterPair');
      lastCharacter = extended(START, simplified[unit]!);
      take(lastCharacter & ~1, 'character');
    } else if (kind === DIGIT) {
      while (kindAt(at) === DIGIT) at++;
      take(extended(NUMBER, Math.min(at - start, MOST_DIGITS)) & ~1, 'number');
    } else if (kind === LETTER) {
      let word = extended(START, unit);
      for (; kindAt(at) === LETTER || kindAt(at) === DIGIT || text.charCodeAt(at) === AMPERSAND; at++) {
        if (text.charCodeAt(at) === S && at - start >= 3 && kindAt(at + 1) !== LETTER) continue;
        if (at - start === STEM_LETTERS) take(extended(word, STEM) & ~1, 'stem');
        word = extended(word, text.charCodeAt(at));
      }
      take(word & ~1, 'word');
      if (lastWord !== 0 && at < PAIRS_WITHIN) take(extended(lastWord, word) & ~1, 'wordPair');
      lastWord = word;
    }
  }
}

function openingOf(body: string): string {
  let end = 0;
  for (let letters = 0; end < body.length && letters < OPENING_LETTERS; end++)
    letters += kindOf(body.charCodeAt(end)) === CHARACTER ? 2.4 : 1;
  return body.slice(0, end);
}

export function forEachTermOfArticle({ title, body }: Text, take: (term: number) => void): void {
  forEachTerm(`${title.slice(0, BODY_READ)} ${body.slice(0, BODY_READ)}`, take);
  forEachTerm(title.slice(0, BODY_READ) || openingOf(body), (term) => take(inHeadline(term)));
}

/** What an article's opening is mostly written in: its Chinese characters, or its other words. */
export function mainTermsOf({ title, body }: Text): number[] {
  const [characters, words]: [number[], number[]] = [[], []];
  forEachTerm(`${title} ${body}`.slice(0, PAIRS_WITHIN), (term, grain) => {
    if (grain === 'character') characters.push(term);
    else if (grain === 'word') words.push(term);
  });
  return characters.length > words.length ? characters : words;
}

/** The terms that say a tag's name. Lone characters count only where it has nothing longer. */
export function termsOfName(name: string): number[] {
  const found = { characters: new Set<number>(), longer: new Set<number>() };
  forEachTerm(name.replaceAll(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '), (term, grain) => {
    if (grain !== 'wordPair') found[grain === 'character' ? 'characters' : 'longer'].add(term);
  });
  return [...(found.longer.size > 0 ? found.longer : found.characters)];
}
