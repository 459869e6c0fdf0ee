// Whether an article says a tag's name, and how often training bore that out. A rare tag has little else to go by.
import { Cell } from '../../../../shared/examples';
import { FULL, columnOf, entryOf, rowsOf, stepsOf, transposed, type SparseRows } from '../../../ml/sparse';
import type { Lexicon } from '../../../ml/text/lexicon';
import { inHeadline, isOfHeadline, termsOfName } from '../../../ml/text/terms';
import { floatsIn, sparseRowsIn, storedLists } from '../../kinds/stored-list';
import { freshArticles, inheritedCounts, type Lesson, type Source } from './source';

/** With this many examples a name counts half, since the SVM has learned it. */
const EXAMPLES_FOR_HALF = 30;
/** Each term has an equal share of its name, and rounding leaves their sum near 1. */
const WHOLE = 0.97;
const COUNTS = ['examples', 'said', 'borneOut', 'saidInHeadline', 'borneOutInHeadline'] as const;

/** A fine-tuning goes on looking for the name that the parent's counts are of. */
function nameRows({ labels, lexicon, parent }: Lesson): Int32Array[] {
  const inherited = parent && rowsOf(transposed(rowsOf(sparseRowsIn(parent.arrays)), parent.labels));
  return labels.map((name, label) => {
    const terms = termsOfName(name);
    const ids = [...terms, ...terms.map(inHeadline)].map((term) => lexicon.table.find(term)).filter((id) => id >= 0);
    return inherited?.[parent!.places[label]!] ?? Int32Array.from(ids, (id) => entryOf(id, FULL / terms.length));
  });
}

/** Sets the share of each name that is in the text and in the headline, and its weight in the article's vector. */
function findNames({ starts, entries }: SparseRows, { terms }: Lexicon, vector: Int32Array, found: Float32Array[]) {
  for (let clue = 0; clue < 3; clue++) found[clue]!.fill(0);
  for (let i = 0; i < vector.length; i++) {
    const term = columnOf(vector[i]!);
    for (let at = starts[term]!; at < starts[term + 1]!; at++) {
      const [label, share] = [columnOf(entries[at]!), stepsOf(entries[at]!) / FULL];
      found[Number(isOfHeadline(terms[term]!))]![label]! += share;
      found[2]![label]! += (share * stepsOf(vector[i]!)) / FULL;
    }
  }
}

export const names: Source = {
  name: 'names',
  clues: { said: 0, inHeadline: 0, weight: 0, trust: 0, reach: 0, trusted: 1, trustedInHeadline: 0, trustedIfRare: 4 },

  learn(lesson) {
    const { labels, lexicon } = lesson;
    const byTerm = transposed(nameRows(lesson), lexicon.terms.length);
    const counts = COUNTS.map((name) => inheritedCounts(lesson, name));
    const found = [0, 1, 2].map(() => new Float32Array(labels.length));
    for (const { vector, cells, positives } of freshArticles(lesson)) {
      findNames(byTerm, lexicon, vector, found);
      for (const label of positives) counts[0]![label]!++;
      for (let part = 0; part < 2; part++) {
        const shares = found[part]!;
        for (let label = 0; label < shares.length; label++) {
          if (shares[label]! < WHOLE || cells[label] === Cell.undecided) continue;
          counts[1 + 2 * part]![label]!++;
          if (cells[label] === Cell.positive) counts[2 + 2 * part]![label]!++;
        }
      }
    }
    return storedLists({ ...byTerm, ...Object.fromEntries(COUNTS.map((name, i) => [name, counts[i]!])) });
  },

  load(arrays, { labels, lexicon }) {
    const byTerm = sparseRowsIn(arrays);
    const count = (name: (typeof COUNTS)[number]) => floatsIn(arrays, name, labels);
    const examples = count('examples');
    const trust = count('borneOut').map((hits, label) => (hits + 0.5) / (count('said')[label]! + 1));
    const reach = count('borneOut').map((hits, label) => (hits + 0.5) / (examples[label]! + 1));
    const headlineTrust = count('borneOutInHeadline').map(
      (hits, label) => (hits + trust[label]!) / (count('saidInHeadline')[label]! + 1),
    );
    return (vector, clues) => {
      findNames(byTerm, lexicon, vector, clues);
      const [said, saidInHeadline, , ownTrust, ownReach, trusted, trustedInHeadline, trustedIfRare] = clues;
      ownTrust!.set(trust);
      ownReach!.set(reach);
      for (let label = 0; label < labels; label++) {
        trusted![label] = said![label]! < WHOLE ? 0 : trust[label]!;
        trustedInHeadline![label] = saidInHeadline![label]! < WHOLE ? 0 : headlineTrust[label]!;
        trustedIfRare![label] = (trusted![label]! * EXAMPLES_FOR_HALF) / (EXAMPLES_FOR_HALF + examples[label]!);
      }
    };
  },
};
