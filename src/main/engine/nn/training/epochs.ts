import type { Epoch } from '../../../../shared/models';
import { Problem } from '../../../../shared/problem';
import { seededRandom } from '../../../../shared/random';
import { meanAveragePrecision } from '../../../ml/metrics/average-precision';
import { measure } from '../../../ml/metrics/measure';
import type { Logits } from '../../../ml/examples';
import type { FitJob } from '../../kinds/kind';
import { shuffledBatches, type EncodedExample } from './batches';
import { readCheckpoint, writeCheckpoint, type Checkpoint } from './checkpoint';
import { freeSpentArrays } from './free-arrays';
import { Learner } from './learner';
import { scoreNetwork } from './score-network';
import type { LearningSettings } from './settings';
import { STREAM } from '../../../ml/learn/streams';
import type { Arrays } from './arrays';
import { toArrays } from './tensors';
import type { Encoded, Trainable } from './trainable';

/** A small library needs many epochs to add up to enough steps, and a large one has had enough after a few. */
const AUTO = { epochs: 10, steps: { least: 1500, most: 5000 }, bounds: { least: 5, most: 40 } };
/** Early stopping waits at least this many steps, since a few tell nothing. */
const LEAST_PATIENCE_STEPS = 100;
/** The last epoch this near the best is kept. The rarest labels go on gaining, and validation has too few of them to show it. */
const AS_GOOD_WITHIN = 0.01;
const STEPS_A_REPORT = 8;

export interface EpochData<Article extends Encoded> {
  train: EncodedExample<Article>[];
  valid: EncodedExample<Article>[];
  /** To be learned from at the end, with the articles that `valid` took. */
  whole?: EncodedExample<Article>[];
}

const within = (value: number, { least, most }: Record<'least' | 'most', number>) =>
  Math.min(most, Math.max(least, value));

export function planEpochs({ epochs, patience, refitEpochs }: LearningSettings, stepsAnEpoch: number, refits: boolean) {
  const steps = within(AUTO.epochs * stepsAnEpoch, AUTO.steps);
  const enough = within(Math.ceil(steps / stepsAnEpoch), AUTO.bounds);
  return {
    epochs: epochs === 'auto' ? enough : epochs,
    patience: Math.max(patience, Math.ceil(LEAST_PATIENCE_STEPS / stepsAnEpoch)),
    refitEpochs: refits ? refitEpochs : 0,
  };
}

/** One pass over the examples. Returns the mean loss. */
async function learnEpoch<Article extends Encoded>(
  learner: Learner<Article>,
  examples: EncodedExample<Article>[],
  { settings, seed }: FitJob<LearningSettings>,
  epoch: number,
  report: (epochsDone: number) => Promise<void>,
): Promise<number> {
  const random = seededRandom(seed, STREAM.epoch + epoch);
  const batches = shuffledBatches(examples, settings.batchSize, random);
  freeSpentArrays();
  let total = 0;
  let inFlight = Promise.resolve(0);
  for (const [index, members] of batches.entries()) {
    learner.step(members, random);
    if (index % STEPS_A_REPORT !== STEPS_A_REPORT - 1) continue;
    // Waiting for older steps' loss keeps a GPU's queue full, but bounded.
    total += await inFlight;
    inFlight = learner.takeLoss();
    await report(epoch - 1 + (index + 1) / batches.length);
  }
  total += (await inFlight) + (await learner.takeLoss());
  if (!Number.isFinite(total)) throw new Problem('diverged');
  return total / batches.length;
}

/** Trains on from the job's checkpoint or from `first`, and writes a new one after each epoch. Stops early on validation. */
export async function runEpochs<Article extends Encoded>(
  network: Trainable<Article>,
  job: FitJob<LearningSettings>,
  { train, valid, whole }: EpochData<Article>,
  first: () => Promise<Checkpoint>,
): Promise<{ history: Epoch[]; weights: Arrays; validLogits: Logits }> {
  const { seed } = job;
  const stepsAnEpoch = Math.ceil(train.length / job.settings.batchSize);
  // The rate that suits a small library makes a large one peak early, and lower.
  const slowing = Math.sqrt(Math.min(1, job.settings.slowAboveSteps / stepsAnEpoch || 1));
  const settings = { ...job.settings, learningRate: job.settings.learningRate * slowing };
  const { epochs, patience, refitEpochs } = planEpochs(settings, stepsAnEpoch, Boolean(whole));

  // A learner's state is four times its weights, so it is held only by this short-lived function.
  async function begin() {
    const { learner: state, ...progress } = readCheckpoint(job.checkpointFile) ?? (await first());
    return { ...progress, learner: new Learner(network, settings, state, seed) };
  }
  let { learner, history, best, kept } = await begin();

  const [began, doneBefore] = [performance.now(), history.length];
  let lastEpoch = epochs + refitEpochs;
  function report(epochsDone: number) {
    const secondsAnEpoch = (performance.now() - began) / 1000 / (epochsDone - doneBefore);
    return job.report({
      phase: 'learning',
      fraction: epochsDone / lastEpoch,
      secondsLeft: secondsAnEpoch * (lastEpoch - epochsDone),
      history,
    });
  }

  try {
    for (let epoch = history.length + 1; epoch <= epochs && epoch - (best?.epoch ?? 0) <= patience; epoch++) {
      const loss = await learnEpoch(learner, train, job, epoch, report);
      const logits = await scoreNetwork(network, settings, learner.averagedWeights(), valid);
      const labels = job.labels.map((name) => ({ name, trainCount: 0, cut: 0 }));
      const { microF1, macroF1 } = measure(labels, valid, logits);
      history.push({ epoch, loss, microF1, macroF1 });

      // Ranking quality needs no threshold, and is steadier than F1.
      const quality = meanAveragePrecision(valid, logits);
      if (!best || quality >= best.quality) best = { epoch, quality };
      if (quality >= best.quality - AS_GOOD_WITHIN)
        kept = { weights: await toArrays(learner.averagedWeights()), logits };
      await writeCheckpoint(job.checkpointFile, { learner: learner.state(), history, best, kept });
      await report(epoch);
    }

    const { weights, logits: validLogits } = kept!;
    if (refitEpochs === 0) return { history, weights, validLogits };

    // The held-out articles have done their work, and a rare label can spare none of its examples.
    learner.goBackTo(weights);
    lastEpoch = history.length + refitEpochs;
    for (let epoch = history.length + 1; epoch <= lastEpoch; epoch++)
      await learnEpoch(learner, whole!, job, epoch, report);
    return { history, weights: await toArrays(learner.averagedWeights()), validLogits };
  } finally {
    learner.dispose();
  }
}
