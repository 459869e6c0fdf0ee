import { positivesOf } from '../../../shared/examples';
import { seededRandom, type Random } from '../../../shared/random';
import { pinFirstExamples, stratify, type Story } from '../../../shared/stratify';
import type { TokenizedExample } from '../../ml/examples';
import type { FitJob } from './kind';
import { STREAM } from '../../ml/learn/streams';

const HELD_OUT_SHARE = 0.1;

/** Deals examples into parts by label, and keeps the copies of a story together. */
function deal(examples: TokenizedExample[], parts: (stories: Story[]) => number[]): number[] {
  const stories = new Map<number, Story>();
  for (const { story, cells } of examples) {
    stories.set(story, { labels: [...new Set([...(stories.get(story)?.labels ?? []), ...positivesOf(cells)])] });
  }
  const dealt = parts([...stories.values()]);
  const partOf = new Map([...stories.keys()].map((story, i) => [story, dealt[i]!]));
  return examples.map(({ story }) => partOf.get(story)!);
}

type Parts = Record<'train' | 'valid', TokenizedExample[]>;

/** Holds some training articles out where imports have left no validation set, or only a few stray articles. */
export function withEnoughValidation({ train, valid }: Parts, random: Random): Parts {
  if (valid.length >= (HELD_OUT_SHARE / 2) * train.length) return { train, valid };
  const parts = deal(train, (stories) =>
    stratify(pinFirstExamples(stories), [1 - HELD_OUT_SHARE, HELD_OUT_SHARE], random),
  );
  return { train: train.filter((_, i) => parts[i] === 0), valid: valid.concat(train.filter((_, i) => parts[i] === 1)) };
}

/** What a network learns from, what judges it, and what it learns from at the end. */
export function partsOf({ train, valid, whole, parent, seed }: FitJob<unknown>): Parts & { whole: TokenizedExample[] } {
  if (whole) return { train, valid, whole };
  // A correction must be learned whichever split it is in.
  return {
    ...withEnoughValidation({ train, valid }, seededRandom(seed, STREAM.holdOut)),
    whole: parent ? train.concat(valid) : train,
  };
}
