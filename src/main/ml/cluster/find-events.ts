// Joins the likeliest pairs of flashes first, as long as their events agree as wholes.
import { bestHeadline } from './best-headline';
import { forEachCandidate } from './candidates';
import { readStretch, type TimedText } from './flashes';
import { nameOtherCompanies } from './other-companies';
import { Pairs } from './pairs';

/** The chance that one pair must have, and that the pairs across two events must have on average. */
const LEAST_CHANCE = { link: 0.65, mean: 0.4 };
/** Two events are judged by so many flashes of each, those nearest to the other. */
const JUDGED_BY = 3;

export interface Candidate extends TimedText {
  event: number;
  /** Whether it has yet to be compared with its neighbours. */
  isDue: boolean;
}

/** An event that has grown, by the places of its articles. */
export interface Found {
  flashes: number[];
  /** The one with the best headline. */
  lead: number;
}

const nearest = (group: number[], to: number) =>
  group.toSorted((a, b) => Math.abs(a - to) - Math.abs(b - to)).slice(0, JUDGED_BY);

/** One flash that is like two events must not make them one. */
function agree(pairs: Pairs, some: number[], others: number[]): boolean {
  const across = some.flatMap((a) => others.map((b) => [a, b] as const));
  return (
    !across.some(([a, b]) => nameOtherCompanies(pairs.factsAt(a), pairs.factsAt(b))) &&
    across.reduce((sum, [a, b]) => sum + pairs.chance(a, b), 0) >= LEAST_CHANCE.mean * across.length
  );
}

/** Takes articles in order of time. */
export function findEvents(articles: Candidate[]): Found[] {
  const stretch = readStretch(articles);
  const pairs = new Pairs(stretch);
  const isOpen = (a: Candidate, b: Candidate) => (a.isDue || b.isDue) && a.event !== b.event;
  const links: { at: number; earlier: number; chance: number }[] = [];
  forEachCandidate(
    stretch,
    (at, earlier) => isOpen(articles[at]!, articles[earlier]!),
    (at, earlier) => {
      const chance = pairs.chance(at, earlier);
      if (chance >= LEAST_CHANCE.link) links.push({ at, earlier, chance });
    },
  );

  const byEvent = new Map<number, number[]>();
  const groupOf = articles.map(({ event }, at) => {
    const group = byEvent.get(event) ?? byEvent.set(event, []).get(event)!;
    group.push(at);
    return group;
  });
  for (const { at, earlier } of links.sort((a, b) => b.chance - a.chance)) {
    const [own, other] = [groupOf[at]!, groupOf[earlier]!];
    if (own === other) continue;
    if (own.length + other.length > 2 && !agree(pairs, nearest(own, earlier), nearest(other, at))) continue;
    const [smaller, larger] = own.length < other.length ? [own, other] : [other, own];
    for (const moved of smaller) groupOf[moved] = larger;
    larger.push(...smaller);
  }

  const grown = new Set(groupOf.filter((group, at) => group.length > 1 && articles[at]!.isDue));
  return Array.from(grown, (flashes) => ({ flashes, lead: bestHeadline(flashes, stretch.flashes, pairs) }));
}
