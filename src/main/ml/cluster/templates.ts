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
