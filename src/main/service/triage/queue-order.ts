import { shuffled, type Random } from '../../../shared/random';
import type { QueuePick } from '../../../shared/triage';
import type { Naming, Waiting } from '../../library/triage/review-pool';

/** One pick in this many is random. */
const RANDOM_EVERY = 10;
/** A tag with fewer examples than this gains most from another. */
export const FEW_EXAMPLES = 20;
const THRESHOLD = 0.5;

export interface Situation {
  examples: Map<string, number>;
  /** For each tag that has few examples. */
  naming: Map<string, Naming>;
  /** The share of reviewed articles that have any tag. */
  taggedShare: number;
  /** How many reviews there have been, which keeps the random picks' rhythm from one batch to the next. */
  reviews: number;
  /** The tag to aim at, and the articles that fit its name and description in words and in meaning, best first. */
  aim?: { tag: string; named: number[]; similar: number[] };
}

interface Lane {
  /** Its share of the picks, beside the other lanes'. */
  weight: number;
  picks: QueuePick[];
}

const ascending = <T>(items: T[], measure: (item: T) => number) =>
  items
    .map((item) => ({ item, at: measure(item) }))
    .sort((a, b) => a.at - b.at)
    .map(({ item }) => item);

/** Each tag's best candidate, rarest tag first, then each one's second best, and so on. */
function tailPicks(pool: Waiting[], { examples }: Situation): QueuePick[] {
  const candidates = pool.flatMap(({ key, scores }) =>
    scores.filter(([tag]) => (examples.get(tag) ?? 0) < FEW_EXAMPLES).map(([tag, score]) => ({ key, tag, score })),
  );
  const turns = new Map<string, number>();
  const inTurn = ascending(candidates, ({ score }) => -score).map(({ key, tag }) => {
    const turn = turns.get(tag) ?? examples.get(tag) ?? 0;
    turns.set(tag, turn + 1);
    return { key, tag, turn };
  });
  return ascending(inTurn, ({ turn }) => turn).map(({ key, tag }) => ({ key, tag, reason: 'tail' }));
}

/** The same for articles that say a rare tag's name. A name that has misled loses its turns. */
function namedPicks(pool: Waiting[], { examples, naming }: Situation): QueuePick[] {
  const waiting = new Set(pool.map(({ key }) => key));
  const candidates = [...naming].flatMap(([tag, { keys, tried, borneOut }]) =>
    keys
      .filter((key) => waiting.has(key))
      .map((key, place) => ({ key, tag, turn: ((examples.get(tag)! + place + 1) * (tried + 1)) / (borneOut + 1) })),
  );
  return ascending(
    candidates.filter(({ turn }) => turn <= FEW_EXAMPLES),
    ({ turn }) => turn,
  ).map(({ key, tag }) => ({ key, tag, reason: 'tail' }));
}

function generalLanes(pool: Waiting[], situation: Situation): Lane[] {
  const scored = pool.filter(({ scores }) => scores.length > 0);
  const best = ({ scores }: Waiting) => Math.max(...scores.map(([, score]) => score));
  const closest = scored.map(({ key, scores }) => {
    const [tag, score] = ascending(scores, ([, own]) => Math.abs(own - THRESHOLD))[0]!;
    return { key, tag, doubt: Math.abs(score - THRESHOLD) };
  });
  return [
    // Where most news has no tag, an article that fits none is no surprise.
    {
      weight: 12 * situation.taggedShare ** 4,
      picks: ascending(
        scored.filter((article) => best(article) < THRESHOLD),
        best,
      ).map(({ key }) => ({ key, reason: 'unplaced' })),
    },
    { weight: 2, picks: tailPicks(scored, situation) },
    { weight: 4, picks: namedPicks(pool, situation) },
    {
      weight: 1,
      picks: ascending(closest, ({ doubt }) => doubt).map(({ key, tag }) => ({ key, tag, reason: 'uncertain' })),
    },
    {
      weight: 1,
      picks: pool.flatMap(({ key, scores, ruled }) =>
        ruled
          .filter((tag) => !scores.some(([name, score]) => name === tag && score >= THRESHOLD))
          .map((tag) => ({ key, tag, reason: 'rule' as const })),
      ),
    },
  ];
}

function aimedLanes(pool: Waiting[], { tag, named, similar }: NonNullable<Situation['aim']>): Lane[] {
  const scored = pool.flatMap(({ key, scores }) =>
    scores.filter(([name]) => name === tag).map(([, score]) => ({ key, score })),
  );
  const waiting = new Set(pool.map(({ key }) => key));
  const toPick = ({ key }: { key: number }): QueuePick => ({ key, tag, reason: 'aimed' });
  return [
    // Just above the threshold, an article is both in doubt and likely to be an example.
    { weight: 2, picks: ascending(scored, ({ score }) => Math.abs(score - 0.6)).map(toPick) },
    { weight: 1, picks: pool.filter(({ ruled }) => ruled.includes(tag)).map(toPick) },
    ...[named, similar].map((keys) => ({
      weight: 1,
      picks: keys.filter((key) => waiting.has(key)).map((key) => toPick({ key })),
    })),
  ];
}

/** What to ask about next. The lanes take turns by their weights. */
export function orderQueue(pool: Waiting[], situation: Situation, size: number, random: Random): QueuePick[] {
  const lanes = (situation.aim ? aimedLanes(pool, situation.aim) : generalLanes(pool, situation)).map(
    ({ weight, picks }) => ({
      weight,
      rest: picks.toReversed(),
      taken: 0,
    }),
  );
  const atRandom = shuffled(pool, random).map(({ key }): QueuePick => ({ key, reason: 'random' }));
  const picks = new Map<number, QueuePick>();
  while (picks.size < size) {
    const [lane] = ascending(
      lanes.filter(({ rest }) => rest.length > 0),
      ({ taken, weight }) => (taken + 0.5) / weight,
    );
    // An aimed queue ends with its candidates.
    if (!lane && situation.aim) break;
    const isRandom = !lane || (situation.reviews + picks.size + 1) % RANDOM_EVERY === 0;
    const pick = (isRandom ? atRandom : lane.rest).pop();
    if (!pick) break;
    if (picks.has(pick.key)) continue;
    picks.set(pick.key, pick);
    if (!isRandom) lane.taken++;
  }
  return [...picks.values()];
}
