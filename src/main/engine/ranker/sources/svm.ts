// What each tag's SVM says, and how that stands among the other tags.
import { squashed } from '../../../ml/learn/squashed';
import { marginsOf, trainSvms } from '../../../ml/learn/svm';
import { highest } from '../../../ml/sparse';
import { floatsIn, storedLists } from '../../kinds/stored-list';
import { LOGITS_A_MARGIN, packSvms, priorFrom, svmsIn } from '../../kinds/svms';
import { freshArticles, inheritedCounts, type Source } from './source';

export const SVM_SETTINGS = { cost: 0.5, balance: 0.25 };
const RANKS = 20;

/** Roughly the chance that a margin stands for. */
export const chanceOf = (margin: number) => squashed(6 * (margin + 0.2));

export const svm: Source = {
  name: 'words',
  clues: { margin: LOGITS_A_MARGIN, lead: 0, rank: 0, others: 0, length: 0, examples: 0 },

  learn(lesson) {
    const { articles, rejections, labels, lexicon, seed, parent } = lesson;
    const examples = inheritedCounts(lesson, 'examples');
    for (const { positives } of freshArticles(lesson)) for (const label of positives) examples[label]!++;
    const sizes = { labels: labels.length, terms: lexicon.terms.length };
    const svms = trainSvms({
      ...SVM_SETTINGS,
      ...sizes,
      articles,
      rejections,
      seed,
      prior: parent && priorFrom(parent),
    });
    return { ...packSvms(svms), ...storedLists({ examples }) };
  },

  load(arrays, { labels }) {
    const svms = svmsIn(arrays);
    const logExamples = floatsIn(arrays, 'examples', labels).map(Math.log1p);
    return (vector, [margins, lead, rank, others, length, examples]) => {
      const top = highest(marginsOf(svms, vector, margins!), RANKS);
      const best = margins![top[0]!]!;
      for (let label = 0; label < labels; label++) lead![label] = margins![label]! - best;
      lead![top[0]!] = best - (margins![top[1]!] ?? -1);
      const expected = top.reduce((sum, label) => sum + chanceOf(margins![label]!), 0);
      rank!.fill(Math.log1p(RANKS));
      others!.fill(expected);
      top.forEach((label, place) => {
        rank![label] = Math.log1p(place);
        others![label] = expected - chanceOf(margins![label]!);
      });
      length!.fill(Math.log1p(vector.length));
      examples!.set(logExamples);
    };
  },
};
