// The terms that nearly always come with a tag. One of them can decide a long article, where an SVM dilutes it.
import { FULL, columnOf, entryOf, largest, rowsOf, stepsOf, transposed } from '../../../ml/sparse';
import { isOfHeadline } from '../../../ml/text/terms';
import { sparseRowsIn, storedLists } from '../../kinds/stored-list';
import type { Source } from './source';

const MOST_TERMS = 1000;
/** Stands for a few unseen articles that have the term and not the tag. */
const SMOOTHING = 3;
const LEAST_PRECISION = 0.05;

export const keywords: Source = {
  name: 'keywords',
  clues: { best: 0, bestInHeadline: 0, together: 0 },

  learn({ articles, labels, lexicon, parent }) {
    const [inArticles, withTag] = [new Int32Array(lexicon.terms.length), new Int32Array(lexicon.terms.length)];
    const members = labels.map((): Int32Array[] => []);
    for (const { vector, positives } of articles) {
      for (let i = 0; i < vector.length; i++) inArticles[columnOf(vector[i]!)]!++;
      for (const label of positives) members[label]!.push(vector);
    }
    const inherited = parent && rowsOf(transposed(rowsOf(sparseRowsIn(parent.arrays)), parent.labels));
    const rows = members.map((vectors, label) => {
      const terms: number[] = [];
      for (const vector of vectors)
        for (let i = 0; i < vector.length; i++)
          if (withTag[columnOf(vector[i]!)]!++ === 0) terms.push(columnOf(vector[i]!));
      const row: number[] = [];
      for (const term of terms) {
        const precision = withTag[term]! / (inArticles[term]! + SMOOTHING);
        if (precision >= LEAST_PRECISION && withTag[term]! >= Math.min(2, vectors.length))
          row.push(entryOf(term, FULL * precision));
        withTag[term] = 0;
      }
      return inherited?.[parent!.places[label]!] ?? largest(new Int32Array(row), MOST_TERMS);
    });
    return storedLists({ ...transposed(rows, lexicon.terms.length) });
  },

  load(arrays, { lexicon }) {
    const { starts, entries } = sparseRowsIn(arrays);
    return (vector, clues) => {
      for (const clue of clues) clue.fill(0);
      const together = clues[2]!;
      for (let i = 0; i < vector.length; i++) {
        const term = columnOf(vector[i]!);
        const best = clues[Number(isOfHeadline(lexicon.terms[term]!))]!;
        for (let at = starts[term]!; at < starts[term + 1]!; at++) {
          const label = columnOf(entries[at]!);
          const precision = stepsOf(entries[at]!) / FULL;
          if (precision > best[label]!) best[label] = precision;
          together[label]! += (precision * precision * stepsOf(vector[i]!)) / FULL;
        }
      }
    };
  },
};
