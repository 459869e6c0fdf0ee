import type { Epoch } from '../../../shared/models';
import { Problem } from '../../../shared/problem';
import { seededRandom } from '../../../shared/random';
import { meanAveragePrecision } from '../metrics/average-precision';
import { measure } from '../metrics/measure';
import type { FitJob, Logits } from '../models/kind';
import type { Network, NetworkSettings } from '../models/network';
import { writeSnapshot } from '../snapshot';
import { shuffledBatches, trainingBatch, type EncodedExample } from './batches';
import { Learner, type LearnerState } from './learner';
import { scoreNetwork } from './score-network';
import { STREAM } from './streams';
import type { Arrays } from './tensors';

/** A small library needs many epochs to add up to enough steps. */
const AUTO = { steps: 1500, leastEpochs: 10, mostEpochs: 40 };
/** Early stopping waits at least this many steps, since a few tell nothing. */
const LEAST_PATIENCE_STEPS = 100;
/** The last epoch this near the best is kept. The rarest labels go on gaining, and validation has too few of them to show it. */
const AS_GOOD_WITHIN = 0.01;
const STEPS_A_REPORT = 8;

export interface Checkpoint {
  learner: LearnerState;
  history: Epoch[];
  best?: { epoch: number; quality: number };
  kept?: { weights: Arrays; logits: Logits };
}

function plan({ epochs, patience }: NetworkSettings, stepsAnEpoch: number) {
  const enough = Math.min(AUTO.mostEpochs, Math.max(AUTO.leastEpochs, Math.ceil(AUTO.steps / stepsAnEpoch)));
  return {
    epochs: epochs === 'auto' ? enough : epochs,
    patience: Math.max(patience, Math.ceil(LEAST_PATIENCE_STEPS / stepsAnEpoch)),
  };
}

/** Trains on from a checkpoint, and writes a new one after each epoch. Stops early on validation. */
export async function runEpochs<S extends NetworkSettings>(
  network: Network<S>,
  job: FitJob<S>,
  { train, valid }: Record<'train' | 'valid', EncodedExample[]>,
  start: Checkpoint,
): Promise<Required<Pick<Checkpoint, 'history' | 'kept'>>> {
  const { settings, seed } = job;
  const stepsAnEpoch = Math.ceil(train.length / settings.batchSize);
  const { epochs, patience } = plan(settings, stepsAnEpoch);
  const learner = new Learner(network, settings, start.learner, seed);
  const history = [...start.history];
  let { best, kept } = start;

  const began = performance.now();
  function report(epochsDone: number) {
    const doneHere = epochsDone - start.history.length;
    const secondsLeft = (((performance.now() - began) / 1000) * (epochs - epochsDone)) / doneHere;
    return job.report({ phase: 'learning', fraction: epochsDone / epochs, secondsLeft, history });
  }

  async function learn(epoch: number): Promise<number> {
    const random = seededRandom(seed, STREAM.epoch + epoch);
    let total = 0;
    let inFlight = Promise.resolve(0);
    for (const [index, members] of shuffledBatches(train, settings.batchSize, random).entries()) {
      learner.step(trainingBatch(members), random);
      if (index % STEPS_A_REPORT !== STEPS_A_REPORT - 1) continue;
      // Waiting for older steps' loss keeps a GPU's queue full, but bounded.
      total += await inFlight;
      inFlight = learner.takeLoss();
      await report(epoch - 1 + (index + 1) / stepsAnEpoch);
    }
    return (total + (await inFlight) + (await learner.takeLoss())) / stepsAnEpoch;
  }

  try {
    for (let epoch = history.length + 1; epoch <= epochs && epoch - (best?.epoch ?? 0) <= patience; epoch++) {
      const loss = await learn(epoch);
      if (!Number.isFinite(loss)) throw new Problem('diverged');
      const logits = await scoreNetwork(
        network,
        settings,
        learner.averagedWeights(),
        valid.map(({ ids }) => ids),
      );
      const labels = job.labels.map((name) => ({ name, trainCount: 0, cut: 0 }));
      const { microF1, macroF1 } = measure(labels, valid, logits);
      history.push({ epoch, loss, microF1, macroF1 });

      // Ranking quality needs no threshold, and is steadier than F1.
      const quality = meanAveragePrecision(valid, logits);
      const state = await learner.state();
      if (!best || quality >= best.quality) best = { epoch, quality };
      if (quality >= best.quality - AS_GOOD_WITHIN) kept = { weights: state.averaged, logits };
      writeSnapshot(job.checkpointFile, { learner: state, history, best, kept } satisfies Checkpoint);
      await report(epoch);
    }
  } finally {
    learner.dispose();
  }
  return { history, kept: kept! };
}
