// How long `auto` would take here, from a second or two of its real work on a sample.
import type { Example } from '../../shared/examples';
import { BUDGETS, DEFAULT_SEED, type Budget } from '../../shared/models';
import { seededRandom } from '../../shared/random';
import { uniform } from './nn/layers/initial-weights';
import { auto } from './ranker/auto';
import { networksFor } from './ranker/auto-plan';
import { fmlgNetwork } from './kinds/fmlg';
import { linear } from './kinds/linear';
import { trainableOf } from './kinds/network';
import { tokenize } from '../ml/text/tokenize';
import { buildVocabulary, encoder } from '../ml/text/vocabulary';
import { shuffledBatches } from './nn/training/batches';
import { planEpochs } from './nn/training/epochs';
import { Learner, freshState } from './nn/training/learner';

const TIMED_STEPS = 4;
/** The two other kinds that `thorough` tries cost about as much as this many of its own networks. */
const GUESTS_AS_NETWORKS = 2;

export interface Workload {
  sample: Example[];
  labels: string[];
  /** All that would be learned from. */
  articles: number;
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

export async function estimate({ sample, labels, articles }: Workload): Promise<Record<Budget, number>> {
  const [settings, seed] = [auto.presets.default, DEFAULT_SEED];
  const random = seededRandom(seed);
  const train = sample.map((example) => ({ ...example, tokens: tokenize(example) }));
  const job = { seed, labels, train, valid: [], unlabelled: [], checkpointFile: '', report: async () => {} };
  const linearSeconds =
    ((await secondsOf(() => linear.fit({ ...job, settings: linear.presets.default }))) * articles) / train.length;

  const vocabulary = buildVocabulary(
    train.map(({ tokens }) => tokens),
    1,
  );
  const encode = encoder(vocabulary, settings);
  const { vectorSize, batchSize } = settings;
  const weights = fmlgNetwork.initialWeights({
    settings,
    labels: labels.length,
    vectorSize,
    train,
    random,
    labelVectors: () => uniform([labels.length, vectorSize], 1, random),
  });
  const learner = new Learner(
    trainableOf(fmlgNetwork, settings),
    settings,
    freshState({ embedding: uniform([vocabulary.length, vectorSize], 1, random), ...weights }),
    seed,
  );
  const encoded = train.slice(0, TIMED_STEPS * batchSize).map(({ tokens, cells }) => ({ ids: encode(tokens), cells }));
  const batches = shuffledBatches(encoded, batchSize, random);
  async function learn(some: typeof batches) {
    for (const members of some) learner.step(members, random);
    await learner.takeLoss();
  }
  await learn(batches.slice(0, 1));
  const secondsAStep = (await secondsOf(() => learn(batches))) / batches.length;
  learner.dispose();

  function seconds(budget: Budget): number {
    const networks = networksFor(budget, articles);
    const steps = Math.ceil((articles * (networks > 1 ? 1 - 1 / networks : 1)) / batchSize);
    const { epochs, refitEpochs } = planEpochs(settings, steps, networks === 1);
    const guests = budget === 'thorough' && networks > 0 ? GUESTS_AS_NETWORKS : 0;
    // Stopping early saves about as much as word vectors, repeats and scoring add.
    return linearSeconds + (networks + guests) * (epochs + refitEpochs) * steps * secondsAStep;
  }
  return Object.fromEntries(BUDGETS.map((budget) => [budget, seconds(budget)])) as Record<Budget, number>;
}
