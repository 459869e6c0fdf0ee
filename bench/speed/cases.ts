import { filled } from '../../src/main/engine/nn/layers/initial-weights';
import { SCORING_BATCHES, type Network, type NetworkSettings } from '../../src/main/engine/kinds/network';
import { tokenize } from '../../src/main/ml/text/tokenize';
import { buildVocabulary, encoder } from '../../src/main/ml/text/vocabulary';
import { shuffledBatches, type EncodedExample } from '../../src/main/engine/nn/training/batches';
import { seededRandom } from '../../src/shared/random';
import { readCorpus } from '../corpus';
import { NETWORKS } from './networks';

/** All that a contestant needs, as JSON: both start from the same weights, and take the same batches in the same order. */
export interface Race {
  kind: string;
  settings: NetworkSettings;
  weights: Record<string, { shape: number[]; values: number[] }>;
  /** The first `warmUp` are not timed. */
  batches: { ids: number[]; cells: number[] }[][];
  warmUp: number;
  /** The peer tags in batches of each of these sizes, and its best counts. */
  taggingSizes: number[];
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
  settings: NetworkSettings;
  words: number;
  examples: EncodedExample[];
}

const WARM_UP = 3;

function fromCorpus(network: Network, data: string, name: string): Case {
  const articles = readCorpus(data, name, 'train');
  const labels = [...new Set(articles.flatMap((article) => article.labels))];
  const settings = network.presets.default;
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
function paperShape(network: Network): Case {
  const [words, labels, random] = [30_000, 115, seededRandom(1)];
  const examples = Array.from({ length: 20_000 }, () => ({
    ids: Int32Array.from({ length: 300 }, () => words ** random()),
    cells: Uint8Array.from({ length: labels }, () => Number(random() < 2 / labels)),
  }));
  return { settings: network.presets.paper, words, examples };
}

export const CASES: Record<string, (network: Network, data: string) => Case> = {
  reuters21578: (network, data) => fromCorpus(network, data, 'reuters21578'),
  cls_telegraph: (network, data) => fromCorpus(network, data, 'cls_telegraph'),
  paper: paperShape,
};

export function raceFor(kind: string, { settings, words, examples }: Case, batches: number): Race {
  const random = seededRandom(1);
  const { vectorSize, batchSize } = settings;
  const labels = examples[0]!.cells.length;
  const vectors = (rows: number) => filled([rows, vectorSize], () => 1.4 * (random() - 0.5));
  const weights = {
    embedding: vectors(words),
    ...NETWORKS[kind]!.initialWeights({
      settings,
      labels,
      labelVectors: () => vectors(labels),
      vectorSize,
      train: examples,
      random,
    }),
  };
  return {
    kind,
    settings,
    weights: Object.fromEntries(
      Object.entries(weights).map(([name, { shape, values }]) => [name, { shape, values: [...values] }]),
    ),
    batches: shuffledBatches(examples, batchSize, random)
      .slice(0, WARM_UP + batches)
      .map((batch) => batch.map(({ ids, cells }) => ({ ids: [...ids], cells: [...cells] }))),
    warmUp: WARM_UP,
    taggingSizes: [batchSize, SCORING_BATCHES * batchSize],
  };
}
