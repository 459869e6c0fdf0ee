import { Converter, type ConverterFunction } from 'opencc-js/t2cn';

let toSimplified: ConverterFunction | undefined;

/** One spelling for text that reads the same: width, case, and traditional or simplified Chinese. */
export function foldText(text: string): string {
  const folded = text.normalize('NFKC').toLowerCase();
  if (!/\p{Script=Han}/u.test(folded)) return folded;
  toSimplified ??= Converter({ from: 't', to: 'cn' });
  return toSimplified(folded);
}
