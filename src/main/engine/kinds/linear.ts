import { z } from 'zod';
import { Cell } from '../../../shared/examples';
import { seededRandom, shuffled } from '../../../shared/random';
import { fitTfIdf, vectorizer, type SparseVector } from '../../ml/text/tf-idf';
import { foldsOf } from './hold-out';
import { STREAM } from '../../ml/learn/streams';
import { marginOf, sideBySide, trainSvm } from '../../ml/learn/svm';
import { WEAK_WEIGHT } from '../../ml/learn/weak-negatives';
import type { TokenizedExample } from '../../ml/examples';
import type { Kind, Parent } from './kind';
import { storedList } from './stored-list';

const schema = z.object({
  cost: z.coerce.number().min(0.001).max(1000),
  balance: z.coerce.number().min(0).max(1),
  folds: z.coerce.number().int().min(2).max(20),
});
type LinearSettings = z.infer<typeof schema>;

/** Smaller weights are dropped: they are most of the file, and change no tag. */
const LEAST_WEIGHT = 0.002;
/** Puts margins on about the scale of a network's logits. */
const LOGITS_A_MARGIN = 5;

function costsOf(examples: TokenizedExample[], label: number, { cost, balance }: LinearSettings): Float32Array {
  const positives = examples.filter(({ cells }) => cells[label] === Cell.positive).length;
  const byCell = {
    [Cell.positive]: cost * (examples.length / positives) ** balance,
    [Cell.negative]: -cost,
    [Cell.weakNegative]: -cost * WEAK_WEIGHT,
    [Cell.undecided]: 0,
  } as Record<number, number>;
  return new Float32Array(examples.map(({ cells }) => byCell[cells[label]!]!));
}

function pruned(weights: Float32Array): SparseVector {
  const kept: number[] = [];
  for (let term = 0; term < weights.length; term++) if (Math.abs(weights[term]!) >= LEAST_WEIGHT) kept.push(term);
  return {
    indices: new Int32Array(kept),
    values: new Float32Array(kept.map((term) => LOGITS_A_MARGIN * weights[term]!)),
  };
}

/** Regroups the labels' weights by term, so that scoring touches only an article's own terms. */
function byTerm(byLabel: SparseVector[], terms: number) {
  const starts = new Int32Array(terms + 1);
  for (const { indices } of byLabel) for (const term of indices) starts[term + 1]!++;
  for (let term = 0; term < terms; term++) starts[term + 1]! += starts[term]!;
  const [labels, weights, next] = [new Int32Array(starts[terms]!), new Float32Array(starts[terms]!), starts.slice()];
  byLabel.forEach(({ indices, values }, label) =>
    indices.forEach((term, i) => {
      labels[next[term]!] = label;
      weights[next[term]!++] = values[i]!;
    }),
  );
  return { starts: storedList(starts), labels: storedList(labels), weights: storedList(weights) };
}

/** The parent's terms as it weighed them, and then the new ones, which were too rare for it to keep. */
function termsFor(examples: TokenizedExample[], parent?: Parent) {
  const own = fitTfIdf(examples.map(({ tokens }) => tokens));
  if (!parent) return own;
  const terms = [...new Set([...parent.vocabulary, ...own.terms])];
  const old = parent.arrays.idf!.values;
  return { terms, idf: Float32Array.from(terms, (_, term) => old[term] ?? old.at(-1)!) };
}

/** Each label's weights in the parent, as margins. */
function priorsFrom({ arrays, labels, places }: Parent, terms: number) {
  const [starts, owners, weights] = [arrays.starts!.values, arrays.labels!.values, arrays.weights!.values];
  const termOf = new Int32Array(owners.length);
  for (let term = 0; term + 1 < starts.length; term++) termOf.fill(term, starts[term], starts[term + 1]);
  const entries = Array.from({ length: labels }, (): number[] => []);
  owners.forEach((label, entry) => entries[label]!.push(entry));
  return (label: number) => {
    const place = places[label]!;
    if (place < 0) return undefined;
    const prior = new Float32Array(terms + 1);
    for (const entry of entries[place]!) prior[termOf[entry]!] = weights[entry]! / LOGITS_A_MARGIN;
    prior[terms] = arrays.biases!.values[place]! / LOGITS_A_MARGIN;
    return prior;
  };
}

/** TF-IDF with one SVM a label. Its thresholds come out of fold, so it then learns from every article but the test ones. */
export const linear: Kind<LinearSettings> = {
  settings: schema,
  presets: { default: { cost: 1, balance: 0.25, folds: 4 }, paper: { cost: 1, balance: 0, folds: 3 } },

  async fit({ settings, seed, labels, train, valid, parent, report }) {
    const random = seededRandom(seed, STREAM.svm);
    const examples = shuffled(train.concat(valid), random);
    const { terms, idf } = termsFor(examples, parent);
    const priorOf = parent && priorsFrom(parent, terms.length);
    const vectorOf = vectorizer(terms, idf);
    const vectors = sideBySide(examples.map(({ tokens }) => vectorOf(tokens)));
    const folds = foldsOf(examples, settings.folds, random);

    const heldOut = examples.map(() => new Float32Array(labels.length));
    const byLabel: SparseVector[] = [];
    const biases = new Float32Array(labels.length);
    const began = performance.now();
    for (let label = 0; label < labels.length; label++) {
      const problem = {
        vectors,
        costs: costsOf(examples, label, settings),
        terms: terms.length,
        prior: priorOf?.(label),
      };
      const duals = new Float32Array(examples.length);
      const weights = trainSvm(problem, duals, random);
      byLabel.push(pruned(weights.subarray(0, -1)));
      biases[label] = LOGITS_A_MARGIN * weights.at(-1)!;

      for (let fold = 0; fold < settings.folds; fold++) {
        const costs = problem.costs.map((cost, i) => (folds[i] === fold ? 0 : cost));
        const withoutFold = trainSvm({ ...problem, costs }, duals.slice(), random);
        vectors.forEach(
          (vector, i) => folds[i] === fold && (heldOut[i]![label] = LOGITS_A_MARGIN * marginOf(withoutFold, vector)),
        );
      }
      const fraction = (label + 1) / labels.length;
      await report({
        phase: 'learning',
        fraction,
        secondsLeft: ((performance.now() - began) / 1000) * (1 / fraction - 1),
      });
    }

    const arrays = { idf: storedList(idf), biases: storedList(biases), ...byTerm(byLabel, terms.length) };
    return { vocabulary: terms, arrays, heldOut: { examples, logits: heldOut }, history: [] };
  },

  async load({ vocabulary, arrays }) {
    const vectorOf = vectorizer(vocabulary, Float32Array.from(arrays.idf!.values));
    const [starts, labels, weights] = [arrays.starts!.values, arrays.labels!.values, arrays.weights!.values];
    return {
      score: async (articles) =>
        articles.map(vectorOf).map(({ indices, values }) => {
          const logits = Float32Array.from(arrays.biases!.values);
          indices.forEach((term, i) => {
            for (let entry = starts[term]!; entry < starts[term + 1]!; entry++)
              logits[labels[entry]!]! += weights[entry]! * values[i]!;
          });
          return logits;
        }),
      dispose() {},
    };
  },
};
