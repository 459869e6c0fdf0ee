import * as tf from '@tensorflow/tfjs';
import { seededRandom } from '../../../shared/random';
import { initialEmbedding } from '../nn/layers/embedding';
import { inheritEmbedding, inheritWeights } from '../nn/layers/inherit';
import { strongestEdges, withoutEdge } from '../nn/layers/label-graph';
import { labelVectors } from '../nn/layers/label-vectors';
import type { Tokens } from '../../ml/text/tokenize';
import { buildVocabulary, encoder } from '../../ml/text/vocabulary';
import { writeCheckpoint, type Checkpoint } from '../nn/training/checkpoint';
import { epochData } from '../nn/training/epoch-data';
import { runEpochs } from '../nn/training/epochs';
import { partsOf } from './hold-out';
import { freshState } from '../nn/training/learner';
import { scoreNetwork } from '../nn/training/score-network';
import { STREAM } from '../../ml/learn/streams';
import { toTensors } from '../nn/training/tensors';
import type { Weights } from '../nn/training/trainable';
import type { FitJob, Kind, Parent } from './kind';
import { trainableOf, type Network, type NetworkSettings } from './network';

export const FINE_TUNING_EPOCHS = 3;
const FINE_TUNING_RATE = 0.25;
/** A long training at the full rate would forget the labels that have no new example. */
const SHARED_RATE_FOR_NEW_LABELS = 0.03;

/** Short and gentle, unless there are new labels to learn from nothing. */
function fineTuningSettings<S extends NetworkSettings>(settings: S, { places }: Parent): S {
  if (settings.epochs === 'auto' && places.includes(-1)) return { ...settings, sharedRate: SHARED_RATE_FOR_NEW_LABELS };
  return {
    ...settings,
    epochs: settings.epochs === 'auto' ? FINE_TUNING_EPOCHS : settings.epochs,
    refitEpochs: Math.min(1, settings.refitEpochs),
    learningRate: settings.learningRate * FINE_TUNING_RATE,
    averaging: 1,
  };
}

async function firstCheckpoint<S extends NetworkSettings>(network: Network<S>, job: FitJob<S>, vocabulary: string[]) {
  const { settings, train, parent } = job;
  const embedding = parent ? inheritEmbedding(parent, vocabulary.length) : await initialEmbedding(job, vocabulary);
  const random = seededRandom(job.seed, STREAM.weights);
  const weights = network.initialWeights({
    settings,
    labels: job.labels.length,
    vectorSize: embedding.shape[1]!,
    train,
    random,
    labelVectors: () => labelVectors(job, vocabulary, embedding),
  });
  const checkpoint: Checkpoint = {
    learner: freshState({ embedding, ...(parent ? inheritWeights(weights, parent, network.byLabel) : weights) }),
    history: [],
  };
  await writeCheckpoint(job.checkpointFile, checkpoint);
  return checkpoint;
}

/** Makes a network a full kind of model. */
export const neuralKind = <S extends NetworkSettings>(network: Network<S>): Kind<S> => ({
  settings: network.settings,
  presets: network.presets,

  async fit(given) {
    const { parent } = given;
    const { whole, ...parts } = partsOf(given);
    const job = { ...given, ...parts, ...(parent && { settings: fineTuningSettings(given.settings, parent) }) };
    const ownWords = buildVocabulary(
      whole.map(({ tokens }) => tokens),
      job.settings.leastArticles,
      job.labels,
    );
    const vocabulary = [...new Set([...(parent?.vocabulary ?? []), ...ownWords])];
    const encode = encoder(vocabulary, job.settings);
    const data = epochData(job, whole, ({ tokens }) => ({ ids: encode(tokens) }));

    const first = () => firstCheckpoint(network, job, vocabulary);
    const { history, weights, validLogits } = await runEpochs(trainableOf(network, job.settings), job, data, first);
    return { vocabulary, arrays: weights, heldOut: { examples: job.valid, logits: validLogits }, history };
  },

  async load({ vocabulary, arrays: { learned: _, learnedTexts: _texts, ...arrays } }, settings) {
    const encode = encoder(vocabulary, settings);
    const weights = toTensors(arrays);
    const score = (articles: Tokens[], changed?: Weights) =>
      scoreNetwork(
        trainableOf(network, settings),
        settings,
        { ...weights, ...changed },
        articles.map((tokens) => ({ ids: encode(tokens) })),
      );

    async function withoutEdges(article: Tokens, label: number) {
      const results = [];
      for (const neighbour of strongestEdges(arrays.mixing!, label)) {
        const changed = toTensors({ mixing: withoutEdge(arrays.mixing!, neighbour, label) });
        const [logits] = await score([article], changed);
        tf.dispose(changed);
        results.push({ neighbour, logit: logits![label]! });
      }
      return results;
    }

    return {
      ...(arrays.mixing && { withoutEdges }),
      score,
      dispose: () => tf.dispose(weights),
    };
  },
});
