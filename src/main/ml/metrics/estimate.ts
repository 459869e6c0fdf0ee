// What a model will score on new articles, over all its tags, from the little that is known of each.
import { ENOUGH_ARTICLES, type Estimate } from '../../../shared/quality';
import { mean } from './compare';
import { Z_95, f1Of, trialsOf, type Tally } from './measure';

/** The share of a tag's missing F1 that comes with e times the examples, as cross-validated scores of rare tags show. */
const LEARNING_RATE = 0.3;
/** Of a tag's other examples, the share that a fold's model learns from. */
const FOLD_SHARE = 0.8;
/** One mistake is often a miss of one tag and a false alarm of another, so tags' errors go together. */
const SHARED_ERRORS = 1.5;
/**
 * Standard deviations of what no sample shows: tomorrow's news, how an unmeasured tag differs from its like,
 * and what weighting cannot undo of the review queue's picking.
 */
const DOUBT = { drift: 0.025, unmeasured: 0.2, picked: 0.05 };
const LIKE_TAGS = 8;
const ENOUGH = { tagsShare: 0.2, widest: 0.4 };

export interface TagEvidence {
  /** Those that the model learned from. */
  examples: number;
  tally: Tally;
  /** The share of the tally that comes from cross-validation. */
  crossValidated: number;
  /** Its suggestions and true stories for each story of the news, which is its weight in the micro-F1. */
  volume: number;
  isMeasured: boolean;
  /** Whether the model lacks the tag, and so never suggests it. */
  isUnknown?: boolean;
}

/** What a tag is likely to gain when its examples grow from one number to another. */
export const gainFromExamples = (f1: number, from: number, to: number) =>
  (1 - f1) * Math.min(1, LEARNING_RATE * Math.log((1 + to) / (1 + from)));

function ownFigures({ examples, tally, crossValidated, isUnknown }: TagEvidence) {
  if (isUnknown) return { f1: 0, gain: 0, variance: 0 };
  if (tally.hits + tally.misses === 0 || tally.alarms + tally.passes === 0) return undefined;
  const f1 = f1Of(tally);
  // A fold's model has fewer examples than the one in use, and none at all of a tag that has only one.
  const gain = crossValidated * gainFromExamples(f1, FOLD_SHARE * Math.max(0, examples - 1), examples);
  // F1 = 2J / (1 + J), where the Jaccard index J is a plain proportion.
  const trials = trialsOf(tally) + 1;
  const j = (tally.hits + 0.5) / trials;
  return { f1: f1 + gain, gain, variance: ((2 / (1 + j) ** 2) ** 2 * j * (1 - j)) / trials };
}

/** Also gives each tag's expected F1. A tag with no evidence takes that of the tags with about as many examples. */
export function estimateOver(
  tags: TagEvidence[],
  pickedShare = 0,
): { estimate: Estimate; expected: (number | null)[] } {
  const counts = { measuredTags: tags.filter(({ isMeasured }) => isMeasured).length, tags: tags.length };
  const nothing = { microF1: null, macroF1: null, low: null, high: null, ...counts };
  const own = tags.map(ownFigures);
  const known = tags.flatMap((tag, i) => (own[i] && !tag.isUnknown ? { ...tag, ...own[i] } : []));
  if (known.length === 0) return { estimate: nothing, expected: own.map((figures) => figures?.f1 ?? null) };

  function ofLikeTags({ examples }: TagEvidence): number {
    const distance = (other: TagEvidence) => Math.abs(Math.log((1 + other.examples) / (1 + examples)));
    const limit = Float64Array.from(known, distance).sort()[LIKE_TAGS - 1] ?? Infinity;
    const like = known.filter((other) => distance(other) <= limit);
    return mean(
      like.map((other) => Math.max(0, other.f1 - Math.max(0, gainFromExamples(0.5, examples, other.examples)))),
    );
  }
  const expected = tags.map((tag, i) => own[i]?.f1 ?? ofLikeTags(tag));
  const sum = (part: (tag: TagEvidence, i: number) => number) =>
    tags.reduce((total, tag, i) => total + part(tag, i), 0);
  const macroF1 = mean(expected);
  const half =
    Z_95 *
    Math.hypot(
      Math.sqrt(SHARED_ERRORS * sum((_, i) => own[i]?.variance ?? DOUBT.unmeasured ** 2)) / tags.length,
      sum((_, i) => (own[i] ? own[i].gain / 2 : DOUBT.unmeasured)) / tags.length,
      DOUBT.drift,
      DOUBT.picked * pickedShare,
    );
  const [low, high] = [Math.max(0, macroF1 - half), Math.min(1, macroF1 + half)];
  const isEnough =
    counts.measuredTags >= ENOUGH.tagsShare * tags.length &&
    sum(({ tally }) => trialsOf(tally)) >= ENOUGH_ARTICLES &&
    high - low <= ENOUGH.widest;
  // A tag that has only false alarms has no F1 of its own, but they count.
  const volumes = sum(({ volume }) => volume);
  const microF1 = volumes > 0 ? sum(({ volume }, i) => volume * (own[i]?.f1 ?? 0)) / volumes : macroF1;
  return { estimate: isEnough ? { microF1, macroF1, low, high, ...counts } : nothing, expected };
}
