import * as tf from '@tensorflow/tfjs';
import { Cell, countCells } from '../../../shared/examples';
import { seededRandom } from '../../../shared/random';
import { initialEmbedding } from '../layers/embedding';
import { inheritEmbedding, inheritWeights } from '../layers/inherit';
import { strongestEdges, withoutEdge } from '../layers/label-graph';
import type { Tokens } from '../text/tokenize';
import { readSnapshot, writeSnapshot } from '../snapshot';
import { buildVocabulary, encoder } from '../text/vocabulary';
import { runEpochs, type Checkpoint } from '../training/epochs';
import { withEnoughValidation } from '../training/hold-out';
import { freshState } from '../training/learner';
import { repeatRare } from '../training/repeat-rare';
import { scoreNetwork } from '../training/score-network';
import { STREAM } from '../training/streams';
import { toTensors } from '../training/tensors';
import type { FitJob, Kind, Parent, TokenizedExample } from './kind';
import type { Network, NetworkSettings } from './network';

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

/** Shown only counter-examples of a label, a network would soon stop suggesting it at all. */
function sparingUnseen(examples: TokenizedExample[], { places }: Parent): TokenizedExample[] {
  const counts = countCells(examples, places.length);
  return examples.map((example) => ({
    ...example,
    cells: example.cells.map((cell, label) => (counts[label] === 0 ? Cell.undecided : cell)),
  }));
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
  });
  const checkpoint: Checkpoint = {
    learner: freshState({ embedding, ...(parent ? inheritWeights(weights, parent, network.byLabel) : weights) }),
    history: [],
  };
  writeSnapshot(job.checkpointFile, checkpoint);
  return checkpoint;
}

/** Makes a network a full kind of model. */
export const neuralKind = <S extends NetworkSettings>(network: Network<S>): Kind<S> => ({
  settings: network.settings,
  presets: network.presets,

  async fit(given) {
    const { parent } = given;
    const job = {
      ...given,
      ...(!given.whole && withEnoughValidation(given, seededRandom(given.seed, STREAM.holdOut))),
      ...(parent && { settings: fineTuningSettings(given.settings, parent) }),
    };
    // A correction must be learned whichever split it is in.
    const whole = given.whole ?? (parent ? given.train.concat(given.valid) : given.train);
    const ownWords = buildVocabulary(
      whole.map(({ tokens }) => tokens),
      job.settings.leastArticles,
      job.labels,
    );
    const vocabulary = [...new Set([...(parent?.vocabulary ?? []), ...ownWords])];
    const encode = encoder(vocabulary, job.settings);
    const encoded = (examples: TokenizedExample[]) =>
      examples.map(({ tokens, cells }) => ({ ids: encode(tokens), cells }));
    const toLearn = (examples: TokenizedExample[]) =>
      repeatRare(
        encoded(parent ? sparingUnseen(examples, parent) : examples),
        job.labels.length,
        job.settings.repeatBelow,
      );

    const data = {
      train: toLearn(job.train),
      valid: encoded(job.valid),
      whole: job.train.length < whole.length ? toLearn(whole) : undefined,
    };

    const start = readSnapshot<Checkpoint>(job.checkpointFile) ?? (await firstCheckpoint(network, job, vocabulary));
    const { history, weights, validLogits } = await runEpochs(network, job, data, start);
    return { vocabulary, arrays: weights, heldOut: { examples: job.valid, logits: validLogits }, history };
  },

  load({ vocabulary, arrays: { learned: _, ...arrays } }, settings) {
    const encode = encoder(vocabulary, settings);
    const weights = toTensors(arrays);

    async function withoutEdges(article: Tokens, label: number) {
      const results = [];
      for (const neighbour of strongestEdges(arrays.mixing!, label)) {
        const changed = toTensors({ mixing: withoutEdge(arrays.mixing!, neighbour, label) });
        const [logits] = await scoreNetwork(network, settings, { ...weights, ...changed }, [encode(article)]);
        tf.dispose(changed);
        results.push({ neighbour, logit: logits![label]! });
      }
      return results;
    }

    return {
      ...(arrays.mixing && { withoutEdges }),
      score: (articles) => scoreNetwork(network, settings, weights, articles.map(encode)),
      dispose: () => tf.dispose(weights),
    };
  },
});
