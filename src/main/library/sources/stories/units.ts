// Splits a sentence into words, figures and Chinese characters. An import does this several times an article, so it is a plain loop.
import { foldText } from '../../../../shared/fold-text';

export interface Sentence {
  units: string[];
  /** A hash of each unit. */
  codes: number[];
  /** The units that were written with a capital. */
  names: Set<string>;
  /** What was taken off its front, which another version may have in its middle. */
  attribution?: string[];
}

const CODES = 0x10000;
const NO_NAMES = new Set<string>();
/** A word, or a figure with its sign. */
const UNIT = /(?:(?<![\w-])-)?\d+(?:[.,]\d+)*|(?:(?!\p{Script=Han})[\p{L}\p{M}])+|\p{Script=Han}/uy;

/** For each character that has been seen: its simplified form if it is Chinese, '' if it starts no unit, and else null. */
const seen = Array.from<string | null | undefined>({ length: CODES });

function classify(character: string): string | null {
  if (/\p{Script=Han}/u.test(character)) return foldText(character);
  return /[\d\p{L}\p{M}\p{Surrogate}-]/u.test(character) ? null : '';
}

function codeOf(unit: string): number {
  let code = 0;
  for (let i = 0; i < unit.length; i++) code = (Math.imul(code, 40_503) + unit.charCodeAt(i)) & (CODES - 1);
  return code;
}

const isLower = (code: number) => code >= 97 && code <= 122;
const isUpper = (code: number) => code >= 65 && code <= 90;

/** Where the word or figure that begins here ends. Plain English words are the most common, and need no pattern. */
function endOfUnit(text: string, from: number): number {
  let [end, code] = [from, 0];
  while (end < text.length && (isLower((code = text.charCodeAt(end))) || isUpper(code))) end++;
  if (end > from && code < 0x80) return end;
  UNIT.lastIndex = from;
  return UNIT.test(text) ? UNIT.lastIndex : from;
}

/** Takes text in NFKC. */
export function sentenceOf(text: string): Sentence {
  const sentence: Sentence = { units: [], codes: [], names: NO_NAMES };
  for (let at = 0; at < text.length;) {
    const code = text.charCodeAt(at);
    let unit = seen[code];
    if (unit === undefined) unit = seen[code] = classify(text[at]!);
    if (unit === null) {
      const written = text.slice(at, endOfUnit(text, at));
      unit = written;
      let lower = 0;
      while (lower < written.length && isLower(written.charCodeAt(lower))) lower++;
      if (lower < written.length) {
        unit = written.toLowerCase();
        if (unit !== written)
          sentence.names = (sentence.names === NO_NAMES ? new Set<string>() : sentence.names).add(unit);
        else if (unit.includes(',')) unit = unit.replaceAll(/,(?=\d{3})/g, '');
      }
      at += written.length || 1;
    } else at++;
    if (unit === '') continue;
    sentence.units.push(unit);
    sentence.codes.push(codeOf(unit));
  }
  return sentence;
}

const isPresent = new Uint8Array(CODES);

/** How many of a sentence's units the other has. */
export function countShared({ codes }: Sentence, other: Sentence): number {
  let shared = 0;
  for (const code of other.codes) isPresent[code] = 1;
  for (const code of codes) shared += isPresent[code]!;
  for (const code of other.codes) isPresent[code] = 0;
  return shared;
}
