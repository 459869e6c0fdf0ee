// Tells the links that mean something from those that any two common tags would have.
import type { Link } from './model';

const LEAST = { count: 2, lift: 1.5 };
/** Of the links that are kept, the share that may be chance after all. */
const FALSE_DISCOVERIES = 0.05;

/** The binomial chance of `least` successes or more, where that is above the mean. */
function chanceOfAtLeast(least: number, trials: number, share: number): number {
  let log = least * Math.log(share) + (trials - least) * Math.log1p(-share);
  for (let i = 1; i <= least; i++) log += Math.log((trials - least + i) / i);
  let [term, sum] = [Math.exp(log), 0];
  for (let successes = least; term > 1e-6 * sum; successes++) {
    sum += term;
    term *= ((trials - successes) * share) / ((successes + 1) * (1 - share));
  }
  return sum;
}

/** By the Benjamini–Hochberg rule over every pair of tags. Only tagged articles count, or every pair would look close. */
export function strongerThanChance(links: Link[], tags: number, tagged: number): Link[] {
  const pairs = (tags * (tags - 1)) / 2;
  const ranked = links
    .filter(({ count, forward, to }) => count >= LEAST.count && forward >= (LEAST.lift * to.count) / tagged)
    .map((link) => ({ link, chance: chanceOfAtLeast(link.count, link.from.count, link.to.count / tagged) }))
    .sort((a, b) => a.chance - b.chance);
  const last = ranked.findLastIndex(({ chance }, i) => chance <= (FALSE_DISCOVERIES * (i + 1)) / pairs);
  return ranked.slice(0, last + 1).map(({ link }) => link);
}
