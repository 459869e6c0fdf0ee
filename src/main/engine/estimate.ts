// How long `auto` would take here, from a second or two of its real work on a sample.
import type { Example } from '../../shared/examples';
import { BUDGETS, DEFAULT_SEED, type Budget } from '../../shared/models';
import { seededRandom } from '../../shared/random';
import { uniform } from './nn/layers/initial-weights';
import { auto } from './ranker/auto';
import { fitFirstPass } from './ranker/first-pass';
import { hasNetworks } from './ranker/networks';
import { fmlgNetwork } from './kinds/fmlg';
import { trainableOf } from './kinds/network';
import { LazyTokens } from '../ml/text/tokenize';
import { buildVocabulary, encoder } from '../ml/text/vocabulary';
import { shuffledBatches } from './nn/training/batches';
import { planEpochs } from './nn/training/epochs';
import { Learner, freshState } from './nn/training/learner';

const TIMED_STEPS = 4;
/** Of a quick training on the sample, about this much grows with the articles. The rest is the ranker's and the cuts'. */
const SHARE_THAT_GROWS = 0.6;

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
  const train = sample.map((example) => ({ ...example, tokens: new LazyTokens(example) }));
  const job = { seed, settings, labels, train, valid: [], unlabelled: [], checkpointFile: '', report: async () => {} };
  // The first run compiles the code, which a real training pays for only once.
  const warmUp = await secondsOf(() => fitFirstPass(job));
  const quickSeconds =
    warmUp + (await secondsOf(() => fitFirstPass(job))) * (articles / train.length) * SHARE_THAT_GROWS;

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
    if (!hasNetworks(budget, articles)) return quickSeconds;
    const steps = Math.ceil(articles / batchSize);
    const { epochs, refitEpochs } = planEpochs(settings, steps, true);
    // Stopping early saves about as much as word vectors, repeats and scoring add.
    return quickSeconds + (epochs + refitEpochs) * steps * secondsAStep;
  }
  return Object.fromEntries(BUDGETS.map((budget) => [budget, seconds(budget)])) as Record<Budget, number>;
}
