import { Converter, Locale, type ConverterFunction } from 'opencc-js/t2cn';

let toSimplified: ConverterFunction | undefined;
let changeable: Uint8Array | undefined;

/** Marks the UTF-16 units that the converter's dictionaries may change. */
function findChangeable(): Uint8Array {
  const marks = new Uint8Array(0x10000);
  for (const entry of (Locale.to.cn as unknown as string[][]).flat().join('|').split('|')) {
    const [from = '', to = ''] = entry.split(' ');
    for (let i = 0; i < from.length; i++)
      if (from.length !== to.length || from[i] !== to[i]) marks[from.charCodeAt(i)] = 1;
  }
  return marks;
}

/** Takes text in NFKC. The converter is slow to start and to run, and most text has nothing for it to change. */
function simplified(text: string): string {
  if (!/[\u2e80-\uffff]/.test(text)) return text;
  const marks = (changeable ??= findChangeable());
  for (let i = 0; i < text.length; i++)
    if (marks[text.charCodeAt(i)]) return (toSimplified ??= Converter({ from: 't', to: 'cn' }))(text);
  return text;
}

/** One spelling for text that reads the same: width, case, and traditional or simplified Chinese. */
export const foldText = (text: string) => simplified(text.normalize('NFKC').toLowerCase());

/** Characters that show nothing, such as the soft hyphen and the zero-width space. */
export const HIDDEN = /\p{Default_Ignorable_Code_Point}/gu;

/** Each character's folded form, filled in as characters are met. */
const FOLDED = new Uint16Array(0x10000);
const UTF16 = new TextDecoder('utf-16le', { ignoreBOM: true });

function foldCharacter(code: number): number {
  const folded = simplified(String.fromCharCode(code).normalize('NFKC'))
    .normalize('NFD')
    .replace(/(?<=\p{Script=Latin})\p{M}+/u, '')
    .replace(/[‘’]/, "'")
    .replace(/[‐‑−]/, '-');
  return folded.length === 1 ? folded.charCodeAt(0) : code;
}

/** Folds width, accents and script, and keeps case and every character's place, so that a match can be shown in the original. */
export function foldInPlace(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text;
  const codes = new Uint16Array(text.length);
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    codes[i] = FOLDED[code] ||= foldCharacter(code);
  }
  return UTF16.decode(codes);
}

export interface Span {
  start: number;
  end: number;
}

export interface PlainText {
  text: string;
  /** Where a part of `text` is in the original. */
  original: (span: Span) => Span;
}

const SURPLUS = /\s\s+|[\t\n\r]|\p{Default_Ignorable_Code_Point}+|(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])/gu;
const isHan = (character = '') => character >= '\u3400' && character <= '\u9fff';

/** What stands for a run of spaces: nothing inside Chinese, a line break between paragraphs, and else one space. */
function spacing(run: string, isInChinese: boolean): string {
  if (!/[^\S\ufeff]/.test(run)) return '';
  if (isInChinese) return run.includes('\n') ? '\n' : '';
  return /\n\s/.test(run) ? '\n' : ' ';
}

/** As `foldInPlace`, and with neither hidden characters nor padding. */
export function plainText(written: string): PlainText {
  const folded = foldInPlace(written);
  /** From each of these places in the plain text on, so many characters have been left out. */
  const cuts: [number, number][] = [];
  let dropped = 0;
  const text = folded.replaceAll(SURPLUS, (run, at: number) => {
    const kept = spacing(run, isHan(folded[at - 1]) && isHan(folded[at + run.length]));
    if (kept.length < run.length) cuts.push([at - dropped + kept.length, (dropped += run.length - kept.length)]);
    return kept;
  });
  const placeOf = (at: number) => at + (cuts.findLast(([from]) => from <= at)?.[1] ?? 0);
  return { text, original: ({ start, end }) => ({ start: placeOf(start), end: placeOf(end - 1) + 1 }) };
}

export const escapeRegExp = (text: string) => text.replaceAll(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
