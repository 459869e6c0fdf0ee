// The first release's linear models go by split words, and not by terms. So does any model fine-tuned from one.
import { BIAS, weightEntry, type SvmProblem } from '../../ml/learn/svm';
import { FULL, MOST_COLUMNS, entryOf } from '../../ml/sparse';
import { fitTfIdf, vectorizer } from '../../ml/text/tf-idf';
import type { Tokens } from '../../ml/text/tokenize';
import { articlesOf } from '../kinds/articles';
import type { FitJob, Parameters, Parent, Scorer } from '../kinds/kind';
import { storedLists } from '../kinds/stored-list';
import { LOGITS_A_MARGIN, priorFrom } from '../kinds/svms';

export const goesByWords = ({ arrays }: Parameters) => !arrays.terms;

export function wordVectorizer({ vocabulary, arrays }: Parameters): (tokens: Tokens) => Int32Array {
  const vectorOf = vectorizer(vocabulary, Float32Array.from(arrays.idf!.values));
  return (tokens) => {
    const { indices, values } = vectorOf(tokens);
    return indices.map((term, i) => entryOf(term, FULL * values[i]!));
  };
}

export function wordScorer({ vocabulary, arrays }: Parameters): Scorer {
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
}

function releasedPrior({ arrays, labels, places }: Parent): SvmProblem['prior'] {
  const [starts, owners, weights] = [arrays.starts!.values, arrays.labels!.values, arrays.weights!.values];
  const rows = Array.from({ length: labels }, (): number[] => []);
  for (let term = 0; term + 1 < starts.length; term++)
    for (let entry = starts[term]!; entry < starts[term + 1]!; entry++)
      rows[owners[entry]!]!.push(weightEntry(term, weights[entry]! / LOGITS_A_MARGIN));
  return {
    rows: places.map((place) => new Int32Array(rows[place] ?? [])),
    biases: Float32Array.from(places, (place) => (place < 0 ? BIAS : arrays.biases!.values[place]! / LOGITS_A_MARGIN)),
  };
}

/** The parent's words as it weighed them, and then the new ones, which were too rare for it to keep. */
export function wordsToTune(job: FitJob<unknown>, parent: Parent) {
  const own = fitTfIdf(job.train.concat(job.valid).map(({ tokens }) => tokens));
  const vocabulary = [...new Set([...parent.vocabulary, ...own.terms])].slice(0, MOST_COLUMNS);
  const old = parent.arrays.idf!.values;
  const arrays = storedLists({ idf: Float32Array.from(vocabulary, (_, term) => old[term] ?? old.at(-1)!) });
  const vectorOf = wordVectorizer({ vocabulary, arrays });
  return {
    articles: articlesOf(job, (examples) => examples.map(({ tokens }) => vectorOf(tokens))),
    vocabulary,
    arrays,
    prior: parent.arrays.entries ? priorFrom(parent) : releasedPrior(parent),
  };
}
