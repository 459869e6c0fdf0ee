// What the tags that occur together expect of each other, given the SVMs' likeliest tags for the article.
import { highest } from '../../../ml/sparse';
import { floatsIn, integersIn, storedLists } from '../../kinds/stored-list';
import type { Arrays } from '../../nn/training/arrays';
import { freshArticles, inheritedCounts, type Source } from './source';
import { chanceOf } from './svm';

/** Only this many of an article's likeliest tags are heard. */
export const TAGS_HEARD = 8;
/** Stands for a few unseen articles on which a tag was alone. */
const SMOOTHING = 2;

/** For each label, how often each other is beside it. */
function pairsIn(arrays: Arrays, labels: number): Map<number, number>[] {
  const pairs = Array.from({ length: labels }, () => new Map<number, number>());
  const triples = integersIn(arrays, 'pairs');
  for (let at = 0; at < triples.length; at += 3) pairs[triples[at]!]!.set(triples[at + 1]!, triples[at + 2]!);
  return pairs;
}

export const labelGraph: Source = {
  name: 'labelGraph',
  clues: { supported: 0, supporting: 0, besideBest: 0, alone: 0 },

  learn(lesson) {
    const { labels, parent } = lesson;
    const [examples, alone] = [inheritedCounts(lesson, 'examples'), inheritedCounts(lesson, 'alone')];
    const inherited = parent && pairsIn(parent.arrays, parent.labels);
    const labelAt = new Map(parent?.places.map((place, label) => [place, label]));
    const pairs = labels.map((_, label) => {
      const old = [...(inherited?.[parent!.places[label]!] ?? [])].filter(([place]) => labelAt.has(place));
      return new Map(old.map(([place, count]) => [labelAt.get(place)!, count]));
    });
    for (const { positives } of freshArticles(lesson)) {
      for (const label of positives) {
        examples[label]!++;
        if (positives.length === 1) alone[label]!++;
        for (const other of positives)
          if (other !== label) pairs[label]!.set(other, (pairs[label]!.get(other) ?? 0) + 1);
      }
    }
    const triples = pairs.flatMap((others, label) => [...others].flatMap((pair) => [label, ...pair]));
    return storedLists({ examples, alone, pairs: new Int32Array(triples) });
  },

  load(arrays, { labels }) {
    const examples = floatsIn(arrays, 'examples', labels).map((count) => count + SMOOTHING);
    const aloneShare = floatsIn(arrays, 'alone', labels).map((count, label) => (count + 1) / examples[label]!);
    const pairs = pairsIn(arrays, labels).map((others) => ({
      others: [...others.keys()],
      counts: [...others.values()],
    }));
    return (_, [supported, supporting, besideBest, alone], margins) => {
      for (const clue of [supported, supporting, besideBest]) clue!.fill(0);
      alone!.set(aloneShare);
      highest(margins, TAGS_HEARD).forEach((heard, place) => {
        const [{ others, counts }, chance] = [pairs[heard]!, chanceOf(margins[heard]!)];
        for (let i = 0; i < others.length; i++) {
          const label = others[i]!;
          supported![label]! += (chance * counts[i]!) / examples[heard]!;
          supporting![label]! += (chance * counts[i]!) / examples[label]!;
          if (place === 0) besideBest![label] = counts[i]! / examples[heard]!;
        }
      });
    };
  },
};
