// Finds the events that tell one story: not the same announcement, but its causes, its sequels and the answers to it.
import { withoutDateline } from '../../../shared/headline';
import { TermTable } from '../text/term-table';
import { forEachTerm } from '../text/terms';
import { GENERIC_WORDS } from '../trends/generic-words';

/** The cosine from which two events begin to be related, and that at which they are in full. */
const RELATED = { from: 0.15, full: 0.3 };
/** A term that more events have than this names a whole field, and would take most of the time. */
const MOST_WITH_TERM = 80;
/** Among a few events no word is known to be common, so all count about alike. */
const UNSEEN_EVENTS = 100;
const STORY_SIZE = 15;
/** What a term counts for where only the text has it. */
const IN_OPENING = 0.4;
/** A pair of characters that one event alone has is mostly the end of one word and the start of the next. */
const LONE_PAIR = 0.35;

/** One word in common, such as the "bank" of a central bank and a lender, is at most this much of a link. */
const BY_ONE_WORD = 0.25;
/** On a day with little news, even these are rare enough to link two events. */
const SMALL_WORDS = 'its one two three four five six seven eight nine ten';

let generic: Set<number> | undefined;

/** For each event, the places of those that are related to it, with how closely, from 0 to 1. */
export function relatedAmong(events: { headline: string; body: string }[]): Map<number, number>[] {
  if (!generic) {
    generic = new Set();
    forEachTerm(`${GENERIC_WORDS} ${SMALL_WORDS}`, (term) => generic!.add(term));
  }
  /** For each term, the places of the events that have it, and what it counts for in each. */
  const [table, holders, shares] = [new TermTable(), [] as number[][], [] as number[][]];
  const isPair: boolean[] = [];
  let [terms, at, share] = [[] as number[], 0, 1];
  function take(hash: number, grain: string) {
    if ((grain !== 'characterPair' && grain !== 'word') || generic!.has(hash)) return;
    const term = table.add(hash);
    if ((holders[term] ??= []).at(-1) === at) return;
    holders[term].push(at);
    (shares[term] ??= []).push(share);
    isPair[term] = grain === 'characterPair';
    terms.push(term);
  }
  const isChinese = events.map(({ headline }) => /[一-鿿]/.test(headline));
  const read = events.map(({ headline, body }, i) => {
    [terms, at, share] = [[], i, 1];
    forEachTerm(headline, take);
    const inHeadline = terms.length;
    share = IN_OPENING;
    // A Chinese headline says as much as an English one with its opening.
    if (!isChinese[i]) forEachTerm(withoutDateline(body), take);
    return { terms, shareOf: (place: number) => (place < inHeadline ? 1 : IN_OPENING) };
  });
  // The rarest terms are mostly details, and count no more than those of a story.
  const weights = holders.map(
    ({ length }, term) =>
      (length === 1 && isPair[term] ? LONE_PAIR : 1) *
      Math.log((events.length + UNSEEN_EVENTS) / (length + STORY_SIZE)) ** 2,
  );
  const lengths = read.map(({ terms, shareOf }) =>
    Math.sqrt(terms.reduce((sum, term, place) => sum + weights[term]! * shareOf(place) ** 2, 0)),
  );

  const related = events.map(() => new Map<number, number>());
  const [sums, counts] = [new Float32Array(events.length), new Int32Array(events.length)];
  read.forEach(({ terms, shareOf }, at) => {
    const met: number[] = [];
    for (let place = 0; place < terms.length; place++) {
      const term = terms[place]!;
      const [others, weight] = [holders[term]!, weights[term]! * shareOf(place)];
      if (others.length > MOST_WITH_TERM) continue;
      for (let i = 0; others[i]! < at; i++) {
        if (sums[others[i]!] === 0) met.push(others[i]!);
        counts[others[i]!]!++;
        sums[others[i]!]! += weight * shares[term]![i]!;
      }
    }
    for (const other of met) {
      const closeness = (sums[other]! / lengths[at]! / lengths[other]! - RELATED.from) / (RELATED.full - RELATED.from);
      const most = counts[other] === 1 && !isChinese[at] ? BY_ONE_WORD : 1;
      sums[other] = counts[other] = 0;
      if (closeness <= 0) continue;
      related[at]!.set(other, Math.min(most, closeness));
      related[other]!.set(at, Math.min(most, closeness));
    }
  });
  return related;
}
