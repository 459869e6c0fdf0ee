// Turns samples that are not of the news at large into the counts that a random sample would have given.
import { ENOUGH_ANSWERS } from '../../../shared/quality';
import { trialsOf, type Tally } from './measure';

/** A story's score for a tag: suggested and sure, suggested, nearly suggested, or none of these. */
export const BANDS = ['sure', 'unsure', 'near', 'far'] as const;
export type Band = (typeof BANDS)[number];
/** The confidences from which the bands start. That of a near miss has 0.5 at the threshold. */
export const BAND_FROM = { sure: 0.75, near: 0.2 };

/** Reviewed stories in each band, with the tag and without it. */
export type Banded = Record<Band, Record<'with' | 'without', number>>;

/** In stories. It keeps a weight near 1 where chance could explain the difference. */
const STEADYING = 3;

export const noStories = () => Object.fromEntries(BANDS.map((band) => [band, { with: 0, without: 0 }])) as Banded;

const noTally = (): Tally => ({ hits: 0, misses: 0, alarms: 0, passes: 0 });

const eachCount = (count: (name: keyof Tally) => number): Tally => ({
  hits: count('hits'),
  misses: count('misses'),
  alarms: count('alarms'),
  passes: count('passes'),
});

export const addTallies = (a: Tally, b: Tally) => eachCount((name) => a[name] + b[name]);

const scaled = (tally: Tally, factor: number) => eachCount((name) => factor * tally[name]);

/**
 * The review queue picks hard stories, and an analyst picks likely ones. So each band of the reviewed stories is
 * weighted to its share of all the news, and the tally is then shrunk to what such an uneven sample is worth.
 */
export function weighted(reviewed: Banded, unreviewed?: Record<Band, number>): { tally: Tally; volume: number } {
  const sizeOf = (band: Band) => reviewed[band].with + reviewed[band].without;
  const size = BANDS.reduce((sum, band) => sum + sizeOf(band), 0);
  const all = BANDS.reduce((sum, band) => sum + (unreviewed?.[band] ?? 0), size);
  const tally = noTally();
  if (size === 0) return { tally, volume: 0 };
  let squares = 0;
  for (const band of BANDS) {
    const due = (size * (sizeOf(band) + (unreviewed?.[band] ?? 0))) / all;
    const weight = (due + STEADYING) / (sizeOf(band) + STEADYING);
    const isSuggested = band === 'sure' || band === 'unsure';
    tally[isSuggested ? 'hits' : 'misses'] += weight * reviewed[band].with;
    tally[isSuggested ? 'alarms' : 'passes'] += weight * reviewed[band].without;
    squares += weight ** 2 * (isSuggested ? sizeOf(band) : reviewed[band].with);
  }
  return {
    tally: scaled(tally, squares > 0 ? trialsOf(tally) / squares : 1),
    volume: (trialsOf(tally) + tally.hits) / size,
  };
}

/** A tag's stories come in runs, so however many a sample has, they are worth no more than this many at random. */
const MOST_WORTH = 30;

/** For spot checks, and for reviews outside the test split. */
export const discounted = (tally: Tally) => scaled(tally, 1 / (1 + trialsOf(tally) / MOST_WORTH));

const SPOT_CHECK = { stories: 12, suggestions: 7, leastNearMisses: 8 };

/** A check draws from every suggestion, and from about as many of the nearest misses. */
export function drawSpotCheck<Story>(suggested: Story[], nearestFirst: Story[], shuffle: (all: Story[]) => Story[]) {
  const near = nearestFirst.slice(0, Math.max(SPOT_CHECK.leastNearMisses, suggested.length));
  const own = shuffle(suggested).slice(0, Math.max(SPOT_CHECK.suggestions, SPOT_CHECK.stories - near.length));
  return {
    stories: shuffle([...own, ...shuffle(near).slice(0, SPOT_CHECK.stories - own.length)]),
    reach: near.length / (suggested.length || 1),
  };
}

/** How many stories a check would ask about, or 0 if there are too few to tell by. */
export function spotCheckSize(suggested: number, nearMisses: number): number {
  const size = Math.min(
    SPOT_CHECK.stories,
    suggested + Math.min(nearMisses, Math.max(SPOT_CHECK.leastNearMisses, suggested)),
  );
  return suggested >= 3 && size >= ENOUGH_ANSWERS ? size : 0;
}

/** The near misses that have the tag stand for those further off too, which thin out at the rate that these show. */
export function spotCheckTally(answers: { suggested: 0 | 1; confirmed: 0 | 1; reach: number }[]): Tally {
  const [suggested, near] = [1, 0].map((side) => answers.filter((answer) => answer.suggested === side));
  if (suggested!.length === 0) return noTally();
  const confirmedIn = (some: typeof answers) => some.filter(({ confirmed }) => confirmed).length;
  const reach = Math.max(1, ...answers.map((answer) => answer.reach));
  const hits = confirmedIn(suggested!);
  const share = (confirmedIn(near!) + 0.5) / (near!.length + 2);
  const tally = {
    hits,
    alarms: suggested!.length - hits,
    misses: (suggested!.length * reach * share) / (1 - share),
    passes: 1,
  };
  return scaled(tally, Math.min(1, answers.length / trialsOf(tally)));
}
