import * as tf from '@tensorflow/tfjs';
import { ROBERTA } from '../../../shared/encoders';
import type { Message } from '../../../shared/messages';
import { seededRandom } from '../../../shared/random';
import { articleVectors } from '../encoder/article-vectors';
import { readEncoder } from '../encoder/folder';
import { packEncoder, unpackEncoder, type StoredEncoder } from '../encoder/stored';
import { nodeMaker, type GraphTables } from '../nn/graph/article-nodes';
import { initialEmbedding } from '../nn/layers/embedding';
import { inheritWeights } from '../nn/layers/inherit';
import { filled, priorBias, scaleKeeping } from '../nn/layers/initial-weights';
import { nameVectors } from '../nn/layers/label-vectors';
import { stacked } from '../nn/layers/vectors';
import { crossEntropy, softmaxCrossEntropy } from '../nn/losses/cross-entropy';
import { buildVocabulary } from '../../ml/text/vocabulary';
import { epochData } from '../nn/training/epoch-data';
import { runEpochs } from '../nn/training/epochs';
import { partsOf } from './hold-out';
import { freshState } from '../nn/training/learner';
import { scoreNetwork } from '../nn/training/score-network';
import { STREAM } from '../../ml/learn/streams';
import { pickKeys, prefixed, unprefixed, type Arrays } from '../nn/training/arrays';
import { toTensors } from '../nn/training/tensors';
import type { Encoded, Trainable, Weights } from '../nn/training/trainable';
import { readWithGraph, type ArticleNode, type EncoderGraph } from './encoder-graph';
import { isExclusive } from './exclusive';
import type { TokenizedExample } from '../../ml/examples';
import type { FitJob, Kind, Parameters } from './kind';
import {
  encoderRateFor,
  epochsFor,
  frozenCount,
  lbgcnPresets,
  lbgcnSettings,
  type LbgcnSettings,
} from './lbgcn-settings';

type Job = FitJob<LbgcnSettings>;
type Tables = GraphTables & Record<'wordVectors' | 'nameVectors', Arrays[string]>;

const BY_LABEL = ['graphOutput', 'encoderOutput', 'outputBias'];
const WARM_UP_SHARE = 0.1;
const LAST_RATE_SHARE = 0.05;
const FINE_TUNING_RATE = 0.3;
const MOST_UNKNOWN_SHARE = 0.1;
/** Up to this many, the cache also keeps the vectors of other encoders and settings. */
const VECTORS_KEPT = 50_000;

/** The encoder's layer that a weight is in, or NaN. */
const layerOf = (name: string) => Number.parseInt(name, 10);

const unpack = ({ arrays }: Parameters) => ({
  encoder: unpackEncoder(arrays),
  tables: unprefixed('graph/', arrays) as Tables,
  head: unprefixed('head/', arrays),
});

/** The rate climbs and then falls in straight lines over `steps`, as a pretrained encoder needs. */
function trainable(
  parts: Pick<EncoderGraph, 'encoder' | 'fixed' | 'frozenLayers'>,
  tables: GraphTables,
  settings: LbgcnSettings,
  steps = 1,
): Trainable<ArticleNode> {
  const model = {
    ...parts,
    graph: tables,
    centre: tables.centre,
    spread: tables.spread.values[0]!,
    epsilon: settings.epsilon,
  };
  const encoderShare = encoderRateFor(settings, parts.encoder.pieces.shape[1]!) / settings.learningRate;
  return {
    frozen: [],
    rateOf: (name, step) =>
      Math.max(LAST_RATE_SHARE, Math.min(step / steps / WARM_UP_SHARE, (1 - step / steps) / (1 - WARM_UP_SHARE))) *
      (layerOf(name) >= 0 ? encoderShare : 1),
    read: (articles) => readWithGraph(articles, model),
    loss: isExclusive(settings) ? softmaxCrossEntropy : crossEntropy,
  };
}

/** Makes the articles' features, and the graph of the training ones. A fine-tuning attaches them all to its parent's. */
async function buildGraph(
  job: Job,
  whole: TokenizedExample[],
  encoder: StoredEncoder,
  weights: Weights,
  allFrozen: boolean,
) {
  const { settings, train, valid, parent } = job;
  const old = parent && (unprefixed('graph/', parent.arrays) as Tables);
  const vocabulary =
    parent?.vocabulary ??
    buildVocabulary(
      whole.map(({ tokens }) => tokens),
      settings.leastArticles,
      job.labels,
    );
  const wordVectors = old?.wordVectors ?? (await initialEmbedding(job, vocabulary));
  const vectors = { wordVectors, nameVectors: stacked(nameVectors(job, vocabulary, wordVectors)) };
  const maker = nodeMaker({ settings, encoder, vocabulary, ...vectors });

  const { nodes: inGraph, ...statistics } = old ? { ...old, nodes: [] } : maker.trainingArticles(train);
  const nodeOf = new Map(inGraph.map((node, i) => [train[i]!.key, node]));
  for (const { key, tokens } of [...train, ...valid])
    if (!nodeOf.has(key)) nodeOf.set(key, maker.newArticle(tokens, statistics));
  const nodes = [...nodeOf.values()];
  const encoded = await articleVectors(encoder, weights, allFrozen ? nodes : inGraph, {
    memoFile: job.caches?.articleVectors,
    // A fine-tuning reads only some of the library, and the next full training needs the rest again.
    room: parent ? Infinity : VECTORS_KEPT,
    report: (progress) => job.report({ phase: 'encoding', ...progress }),
  });
  if (allFrozen) nodes.forEach((node, i) => (node.vector = encoded[i]));

  const graph = old ?? maker.graph(train, inGraph, encoded.slice(0, inGraph.length));
  const tables: Tables = { ...statistics, ...graph, ...vectors };
  return { vocabulary, tables, nodeOf, notes: unknownPieceNotes(nodes, maker.unknownPiece) };
}

function unknownPieceNotes(articles: Encoded[], unknown?: number): Message[] {
  const count = (isCounted: (id: number) => boolean) =>
    articles.reduce((sum, { ids }) => sum + ids.filter(isCounted).length, 0);
  const share = count((id) => id === unknown) / count(() => true);
  return share > MOST_UNKNOWN_SHARE
    ? [{ code: 'encoderLacksLanguage', values: { share: Math.round(100 * share) } }]
    : [];
}

function initialHead(
  { settings: { hiddenWidth }, labels, train, seed, parent }: Job,
  { nodes, centre }: Tables,
): Arrays {
  const head = {
    hidden: scaleKeeping([nodes.shape[1]!, hiddenWidth], seededRandom(seed, STREAM.weights)),
    hiddenBias: filled([hiddenWidth]),
    graphOutput: filled([labels.length, hiddenWidth]),
    encoderOutput: filled([labels.length, centre.shape[0]!]),
    outputBias: priorBias(train, labels.length),
  };
  return parent ? inheritWeights(head, { ...parent, arrays: unprefixed('head/', parent.arrays) }, BY_LABEL) : head;
}

export const lbgcn: Kind<LbgcnSettings> = {
  settings: lbgcnSettings,
  presets: lbgcnPresets,

  async fit(given) {
    const { whole, ...parts } = partsOf(given);
    const job = { ...given, ...parts };
    const { parent } = job;
    const encoder = parent ? unpackEncoder(parent.arrays) : readEncoder(job.encoderFolder!);
    const frozenLayers = frozenCount(job.settings.frozenLayers, encoder.design.layers);
    const allFrozen = frozenLayers === encoder.design.layers;
    const isTuned = (name: string) => layerOf(name) >= frozenLayers;
    const onDevice = toTensors(encoder.weights);
    try {
      const { vocabulary, tables, nodeOf, notes } = await buildGraph(job, whole, encoder, onDevice, allFrozen);
      tf.dispose(pickKeys(onDevice, isTuned));

      const data = epochData(job, whole, ({ key }) => nodeOf.get(key)!);
      const epochs = epochsFor(job.settings, data.train.length, allFrozen);
      const steps =
        (epochs + (data.whole ? job.settings.refitEpochs : 0)) * Math.ceil(data.train.length / job.settings.batchSize);
      const network = trainable({ encoder, fixed: onDevice, frozenLayers }, tables, job.settings, steps);
      const gentle = parent && !parent.places.includes(-1) ? FINE_TUNING_RATE : 1;
      const settings = { ...job.settings, epochs, learningRate: job.settings.learningRate * gentle };
      async function first() {
        const tuned = pickKeys(encoder.weights, isTuned);
        // From here on the learner has them.
        encoder.weights = pickKeys(encoder.weights, (name) => !isTuned(name));
        return { learner: freshState({ ...initialHead(job, tables), ...tuned }), history: [] };
      }

      const { history, weights, validLogits } = await runEpochs(network, { ...job, settings }, data, first);
      const arrays = {
        ...packEncoder({ ...encoder, weights: { ...encoder.weights, ...pickKeys(weights, isTuned) } }),
        ...prefixed('graph/', tables),
        ...prefixed(
          'head/',
          pickKeys(weights, (name) => !isTuned(name)),
        ),
      };
      return { vocabulary, arrays, heldOut: { examples: job.valid, logits: validLogits }, history, notes };
    } finally {
      tf.dispose(onDevice);
    }
  },

  async load(parameters, settings) {
    const { encoder, tables, head } = unpack(parameters);
    const maker = nodeMaker({ settings, encoder, vocabulary: parameters.vocabulary, ...tables });
    const weights = toTensors({ ...encoder.weights, ...head });
    const network = trainable({ encoder, fixed: weights, frozenLayers: encoder.design.layers }, tables, settings);
    return {
      score: (articles) =>
        scoreNetwork(
          network,
          settings,
          weights,
          articles.map((tokens) => maker.newArticle(tokens, tables)),
        ),
      dispose: () => tf.dispose(weights),
    };
  },
};

/** The same network on RoBERTa. */
export const lrgcn: Kind<LbgcnSettings> = {
  ...lbgcn,
  presets: {
    default: { ...lbgcnPresets.default, encoder: ROBERTA },
    paper: { ...lbgcnPresets.paper, encoder: ROBERTA },
  },
};
