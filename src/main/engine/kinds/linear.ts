import { z } from 'zod';
import { foldsOf } from '../../ml/learn/folds';
import { marginsOf, trainSvms, type Svms } from '../../ml/learn/svm';
import { textOf, type Tokens } from '../../ml/text/tokenize';
import { goesByWords, wordScorer, wordVectorizer, wordsToTune } from '../released/linear';
import { lexiconIn, packLexicon, readArticles } from './articles';
import { sparingForeignText } from './foreign-text';
import type { FitJob, Kind, Parameters, Scorer } from './kind';
import { logitsFrom, packSvms, priorFrom, svmsIn } from './svms';

const schema = z.object({
  cost: z.coerce.number().min(0.001).max(1000),
  balance: z.coerce.number().min(0).max(1),
  folds: z.coerce.number().int().min(2).max(20),
});
type LinearSettings = z.infer<typeof schema>;

const logitsOf = (svms: Svms, vector: Int32Array) =>
  logitsFrom(marginsOf(svms, vector, new Float32Array(svms.biases.length)));

function read(job: FitJob<LinearSettings>) {
  const { parent } = job;
  if (parent && goesByWords(parent)) return wordsToTune(job, parent);
  const { lexicon, articles } = readArticles(job);
  return { articles, vocabulary: [], arrays: packLexicon(lexicon), prior: parent && priorFrom(parent) };
}

function vectorizerOf(parameters: Parameters): (tokens: Tokens) => Int32Array {
  if (goesByWords(parameters)) return wordVectorizer(parameters);
  const lexicon = lexiconIn(parameters);
  return (tokens) => lexicon.vectorOf(textOf(tokens));
}

/** TF-IDF with one SVM a label. Its thresholds come out of fold, so it then learns from every article but the test ones. */
export const linear: Kind<LinearSettings> = {
  settings: schema,
  presets: { default: { cost: 1, balance: 0.25, folds: 4 }, paper: { cost: 1, balance: 0, folds: 3 } },

  async fit(job) {
    const { settings, seed, labels, report } = job;
    const { articles, vocabulary, arrays, prior } = read(job);
    const problem = {
      ...settings,
      seed,
      prior,
      learnsBias: true,
      labels: labels.length,
      terms: arrays.idf!.values.length,
    };
    const folds = foldsOf(articles, settings.folds, labels.length);
    const logits: Float32Array[] = [];
    for (let fold = 0; fold < settings.folds; fold++) {
      await report({ phase: 'learning', fraction: fold / (settings.folds + 1) });
      const svms = trainSvms({ ...problem, articles: articles.filter((_, i) => folds[i] !== fold) });
      articles.forEach(({ vector }, i) => folds[i] === fold && (logits[i] = logitsOf(svms, vector)));
    }
    const isHeldOut = (_: unknown, i: number) => folds[i]! >= 0;
    return {
      vocabulary,
      arrays: { ...arrays, ...packSvms(trainSvms({ ...problem, articles })) },
      heldOut: { examples: articles.filter(isHeldOut), logits: logits.filter(isHeldOut) },
      history: [],
    };
  },

  async load(parameters) {
    if (!parameters.arrays.entries) return wordScorer(parameters);
    const [vectorOf, svms] = [vectorizerOf(parameters), svmsIn(parameters.arrays)];
    const scorer: Scorer = {
      score: async (articles) => articles.map((tokens) => logitsOf(svms, vectorOf(tokens))),
      dispose() {},
    };
    return goesByWords(parameters) ? scorer : sparingForeignText(lexiconIn(parameters), scorer);
  },
};
