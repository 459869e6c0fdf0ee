import { withoutDateline } from '../../../shared/headline';
import { withoutCodes } from './facts';
import type { Flash } from './flashes';

/** Terms in a row, which is about a Chinese name of three characters. */
const LEAST_RUN = 4;
const EDGE = -1;

/** Where a headline has a run of terms that the other flash lacks, by the terms on each side of it. */
function slotsOf({ terms, inHeadline }: Flash, other: Flash): string[] {
  const slots: string[] = [];
  let [before, run] = [EDGE, 0];
  for (const term of terms.slice(0, inHeadline)) {
    if (other.terms.includes(term)) {
      if (run >= LEAST_RUN) slots.push(`${before} ${term}`);
      [before, run] = [term, 0];
    } else run++;
  }
  return slots;
}

/** Whether two headlines put different names into one slot of a frame that goes on alike. */
export function fillOneSlot(a: Flash, b: Flash): boolean {
  const own = slotsOf(a, b);
  return own.length > 0 && slotsOf(b, a).some((slot) => own.includes(slot));
}

/** In words. */
const LEAST_ENDING = 2;

const wordsOf = (headline: string): string[] => withoutCodes(withoutDateline(headline)).match(/[a-z][a-z&]*/g) ?? [];

/** Whether two English headlines end alike, and before that each has a word that the other lacks. */
export function opensWithOtherName(a: string, b: string): boolean {
  if (/\p{Script=Han}/u.test(a + b)) return false;
  const [own, other] = [wordsOf(a), wordsOf(b)];
  let ending = 0;
  while (ending < own.length && own.at(-1 - ending) === other.at(-1 - ending)) ending++;
  const opening = own.findIndex((word, i) => word !== other[i]);
  const hasOwn = (words: string[], others: string[]) => words.some((word) => !others.includes(word));
  const isFrame = ending >= LEAST_ENDING && 2 * (opening + ending) >= Math.min(own.length, other.length);
  return isFrame && hasOwn(own, other) && hasOwn(other, own);
}
