// Counts every tag's stories by their score's band. One pass, story by story, is many times quicker than one for each tag.
import { Cell } from '../../../shared/examples';
import { BANDS, BAND_FROM, noStories } from '../../ml/metrics/samples';
import type { TagMapping } from '../models/tag-mapping';
import { isTestEnough, marginOf, type FairStories, type FairStory } from './fair-stories';

const NEAR_FROM_MARGIN = Math.log(BAND_FROM.near / (1 - BAND_FROM.near));
const [SURE, UNSURE, NEAR, FAR] = [0, 1, 2, 3];
/** A tag's counts are each band's stories without it, then those with it, and then those of them that were cross-validated. */
const [WITH, FOLDED, WIDTH] = [4, 8, 9];

const sum = (counts: Int32Array, from: number, to: number) => counts.subarray(from, to).reduce((a, b) => a + b, 0);

/** Gives a tag's counts over the stories that it is measured on, without those of some keys. */
export function bandCounter({ names, rows }: FairStories, mapping: TagMapping) {
  const [test, others] = [new Int32Array(names.length * WIDTH), new Int32Array(names.length * WIDTH)];
  function count(counts: Int32Array, at: number, story: FairStory, tag: number, step: number): void {
    const cell = story.cells[tag];
    if (cell === Cell.undecided) return;
    const margin = marginOf(story, tag);
    let band = margin < NEAR_FROM_MARGIN ? FAR : NEAR;
    if (margin >= 0) band = mapping.confidence(tag, margin) >= BAND_FROM.sure ? SURE : UNSURE;
    counts[at + band + (cell === Cell.positive ? WITH : 0)]! += step;
    if (cell === Cell.positive && story.isCrossValidated) counts[at + FOLDED]! += step;
  }
  for (const story of rows) {
    const counts = story.kind === 'test' ? test : others;
    for (let tag = 0; tag < names.length; tag++) count(counts, tag * WIDTH, story, tag, 1);
  }

  return (tag: number, leftOut: Set<number>) => {
    const [ofTest, ofOthers] = [test, others].map((all) => all.slice(tag * WIDTH, (tag + 1) * WIDTH)) as [
      Int32Array,
      Int32Array,
    ];
    const isTestAlone = isTestEnough(sum(ofTest, WITH, FOLDED), sum(ofTest, 0, FOLDED));
    if (leftOut.size > 0)
      for (const story of rows)
        if (leftOut.has(story.key)) count(story.kind === 'test' ? ofTest : ofOthers, 0, story, tag, -1);
    if (isTestAlone) ofOthers.fill(0);
    const counts = ofTest.map((own, i) => own + ofOthers[i]!);
    const banded = noStories();
    BANDS.forEach((band, i) => (banded[band] = { with: counts[WITH + i]!, without: counts[i]! }));
    const support = sum(counts, WITH, FOLDED);
    return { banded, support, folded: counts[FOLDED]!, isTested: support > 0 && sum(ofOthers, 0, FOLDED) === 0 };
  };
}
