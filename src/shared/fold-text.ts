import { Converter, type ConverterFunction } from 'opencc-js/t2cn';

let toSimplified: ConverterFunction | undefined;

function simplified(text: string): string {
  if (!/\p{Script=Han}/u.test(text)) return text;
  toSimplified ??= Converter({ from: 't', to: 'cn' });
  return toSimplified(text);
}

/** One spelling for text that reads the same: width, case, and traditional or simplified Chinese. */
export const foldText = (text: string) => simplified(text.normalize('NFKC').toLowerCase());

/** Folds width and script, and keeps case and every character's place, so that a match can be shown in the original. */
export function foldInPlace(text: string): string {
  const narrow = text.replaceAll(/[！-～]/g, (character) => character.normalize('NFKC'));
  const folded = simplified(narrow);
  return folded.length === text.length ? folded : narrow;
}

export const escapeRegExp = (text: string) => text.replaceAll(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
