// How like an article is to the mean of each tag's examples.
import { FULL, addProduct, columnOf, entryOf, highest, largest, rowsOf, stepsOf, transposed } from '../../../ml/sparse';
import { sparseRowsIn, storedLists } from '../../kinds/stored-list';
import { freshArticles, inheritedCounts, type Source } from './source';

const MOST_TERMS = 500;

export const centroids: Source = {
  name: 'centroids',
  clues: { likeness: 0, lead: 0 },

  learn(lesson) {
    const { labels, lexicon, parent } = lesson;
    const members = labels.map((): Int32Array[] => []);
    for (const { vector, positives } of freshArticles(lesson))
      for (const label of positives) members[label]!.push(vector);
    const inherited = parent && rowsOf(transposed(rowsOf(sparseRowsIn(parent.arrays)), parent.labels));
    const lengths = inheritedCounts(lesson, 'lengths');
    const sums = new Float32Array(lexicon.terms.length);

    const rows = members.map((vectors, label) => {
      const terms: number[] = [];
      function add(vector: Int32Array, weight: number): void {
        for (let i = 0; i < vector.length; i++) {
          const [term, value] = [columnOf(vector[i]!), (weight * stepsOf(vector[i]!)) / FULL];
          if (value > 0 && sums[term] === 0) terms.push(term);
          sums[term]! += value;
        }
      }
      add(inherited?.[parent!.places[label]!] ?? new Int32Array(), lengths[label]!);
      for (const vector of vectors) add(vector, 1);
      const length = (lengths[label] = Math.sqrt(terms.reduce((sum, term) => sum + sums[term]! ** 2, 0)));
      const row = new Int32Array(terms.map((term) => entryOf(term, (FULL * sums[term]!) / length)));
      for (const term of terms) sums[term] = 0;
      return largest(row, MOST_TERMS);
    });
    return storedLists({ ...transposed(rows, lexicon.terms.length), lengths });
  },

  load(arrays, { labels }) {
    const byTerm = sparseRowsIn(arrays);
    return (vector, [likeness, lead]) => {
      addProduct(likeness!.fill(0), vector, byTerm, 1 / FULL);
      const best = likeness![highest(likeness!, 1)[0]!]!;
      for (let label = 0; label < labels; label++) lead![label] = likeness![label]! - best;
    };
  },
};
