import { filled } from '../../src/main/engine/layers/initial-weights';
import { fmlgNetwork, type FmlgSettings } from '../../src/main/engine/models/fmlg';
import { tokenize } from '../../src/main/engine/text/tokenize';
import { buildVocabulary, encoder } from '../../src/main/engine/text/vocabulary';
import { shuffledBatches, type EncodedExample } from '../../src/main/engine/training/batches';
import { seededRandom } from '../../src/shared/random';
import { readCorpus } from '../corpus';

/** All that a contestant needs, as JSON: both start from the same weights, and take the same batches in the same order. */
export interface Race {
  settings: FmlgSettings;
  weights: Record<string, { shape: number[]; values: number[] }>;
  /** The first `warmUp` are not timed. */
  batches: { ids: number[]; cells: number[] }[][];
  warmUp: number;
}

export interface Result {
  device: string;
  /** Articles a second. */
  training: number;
  tagging: number;
  peakMegabytes: number;
  /** Of the first batch under the starting weights, to show that the networks are the same. */
  logits: number[];
}

interface Case {
  settings: FmlgSettings;
  words: number;
  examples: EncodedExample[];
}

const WARM_UP = 3;

function fromCorpus(data: string, name: string): Case {
  const articles = readCorpus(data, name, 'train');
  const labels = [...new Set(articles.flatMap((article) => article.labels))];
  const settings = fmlgNetwork.presets.default;
  const tokens = articles.map(tokenize);
  const vocabulary = buildVocabulary(tokens, settings.leastArticles, labels);
  const encode = encoder(vocabulary, settings);
  const examples = articles.map((article, i) => ({
    ids: encode(tokens[i]!),
    cells: Uint8Array.from(labels, (label) => Number(article.labels.includes(label))),
  }));
  return { settings, words: vocabulary.length, examples };
}

/** The paper's corpus is private, so this has only its shape: 115 labels, and 300 words drawn by Zipf's law. */
function paperShape(): Case {
  const [words, labels, random] = [30_000, 115, seededRandom(1)];
  const examples = Array.from({ length: 20_000 }, () => ({
    ids: Int32Array.from({ length: 300 }, () => words ** random()),
    cells: Uint8Array.from({ length: labels }, () => Number(random() < 2 / labels)),
  }));
  return { settings: fmlgNetwork.presets.paper, words, examples };
}

export const CASES: Record<string, (data: string) => Case> = {
  reuters21578: (data) => fromCorpus(data, 'reuters21578'),
  cls_telegraph: (data) => fromCorpus(data, 'cls_telegraph'),
  paper: paperShape,
};

export function raceFor({ settings, words, examples }: Case, batches: number): Race {
  const random = seededRandom(1);
  const { vectorSize, batchSize } = settings;
  const weights = {
    embedding: filled([words, vectorSize], () => 1.4 * (random() - 0.5)),
    ...fmlgNetwork.initialWeights({ settings, labels: examples[0]!.cells.length, vectorSize, train: examples, random }),
  };
  return {
    settings,
    weights: Object.fromEntries(
      Object.entries(weights).map(([name, { shape, values }]) => [name, { shape, values: [...values] }]),
    ),
    batches: shuffledBatches(examples, batchSize, random)
      .slice(0, WARM_UP + batches)
      .map((batch) => batch.map(({ ids, cells }) => ({ ids: [...ids], cells: [...cells] }))),
    warmUp: WARM_UP,
  };
}
