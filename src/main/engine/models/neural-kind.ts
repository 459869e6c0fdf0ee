import * as tf from '@tensorflow/tfjs';
import { seededRandom } from '../../../shared/random';
import { initialEmbedding } from '../layers/embedding';
import { readSnapshot, writeSnapshot } from '../snapshot';
import { buildVocabulary, encoder } from '../text/vocabulary';
import { runEpochs, type Checkpoint } from '../training/epochs';
import { holdOut } from '../training/hold-out';
import { freshState } from '../training/learner';
import { scoreNetwork } from '../training/score-network';
import { STREAM } from '../training/streams';
import { toTensors } from '../training/tensors';
import type { FitJob, Kind, TokenizedExample } from './kind';
import type { Network, NetworkSettings } from './network';

async function firstCheckpoint<S extends NetworkSettings>(network: Network<S>, job: FitJob<S>, vocabulary: string[]) {
  const { settings, train } = job;
  const embedding = await initialEmbedding(job, vocabulary);
  const random = seededRandom(job.seed, STREAM.weights);
  const weights = network.initialWeights({
    settings,
    labels: job.labels.length,
    vectorSize: embedding.shape[1]!,
    train,
    random,
  });
  const checkpoint: Checkpoint = { learner: freshState({ embedding, ...weights }), history: [] };
  writeSnapshot(job.checkpointFile, checkpoint);
  return checkpoint;
}

/** Makes a network a full kind of model. */
export const neuralKind = <S extends NetworkSettings>(network: Network<S>): Kind<S> => ({
  settings: network.settings,
  presets: network.presets,

  async fit(given) {
    const job =
      given.valid.length > 0 ? given : { ...given, ...holdOut(given.train, seededRandom(given.seed, STREAM.holdOut)) };
    const vocabulary = buildVocabulary(job.train.map(({ tokens }) => tokens));
    const encode = encoder(vocabulary, job.settings);
    const encoded = (examples: TokenizedExample[]) =>
      examples.map(({ tokens, cells }) => ({ ids: encode(tokens), cells }));

    const start = readSnapshot<Checkpoint>(job.checkpointFile) ?? (await firstCheckpoint(network, job, vocabulary));
    const { best, history } = await runEpochs(
      network,
      job,
      { train: encoded(job.train), valid: encoded(job.valid) },
      start,
    );
    return { vocabulary, arrays: best.weights, heldOut: { examples: job.valid, logits: best.logits }, history };
  },

  load({ vocabulary, arrays }, settings) {
    const encode = encoder(vocabulary, settings);
    const weights = toTensors(arrays);
    return {
      score: (articles) => scoreNetwork(network, settings, weights, articles.map(encode)),
      dispose: () => tf.dispose(weights),
    };
  },
});
