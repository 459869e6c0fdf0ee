// Times real training steps of the default network, on made-up articles of a usual size.
import { cpus } from 'node:os';
import { seededRandom } from '../../../shared/random';
import { fmlgNetwork } from '../kinds/fmlg';
import { trainableOf } from '../kinds/network';
import { uniform } from '../nn/layers/initial-weights';
import { Learner, freshState } from '../nn/training/learner';

const SIZE = { articles: 32, tokens: 64, words: 2000, labels: 50 };
/** The system counts processor time in ticks, so a shorter round could not tell whether it is busy. */
const ROUND_MS = 200;
/** Of all the processor's time, the share of other programs from which the computer counts as busy. */
const BUSY_SHARE = 0.25;

function processorMs() {
  const { user, system } = process.cpuUsage();
  const cores = cpus().map(({ times }) => times);
  const used = cores.reduce((sum, times) => sum + times.user + times.nice + times.sys, 0);
  return { others: used - (user + system) / 1000, all: performance.now() * cores.length };
}

/** Gives a function that takes some steps, and says how many milliseconds each took. */
function stepper() {
  const random = seededRandom(1);
  const settings = fmlgNetwork.presets.default;
  const { vectorSize } = settings;
  const { articles, tokens, words, labels } = SIZE;
  const train = Array.from({ length: articles }, () => ({
    ids: Int32Array.from({ length: tokens }, () => words ** random()),
    cells: Uint8Array.from({ length: labels }, () => Number(random() < 2 / labels)),
  }));
  const vectors = (rows: number) => uniform([rows, vectorSize], 1, random);
  const start = { settings, labels, vectorSize, train, random, labelVectors: () => vectors(labels) };
  const weights = { embedding: vectors(words), ...fmlgNetwork.initialWeights(start) };
  const learner = new Learner(trainableOf(fmlgNetwork, settings), settings, freshState(weights), 1);

  return async (steps: number) => {
    const began = performance.now();
    for (let step = 0; step < steps; step++) learner.step(train, random);
    await learner.takeLoss();
    return (performance.now() - began) / steps;
  };
}

let msAStep: ReturnType<typeof stepper> | undefined;
let lastMs = 0;

export async function timeSteps() {
  if (!msAStep) {
    msAStep = stepper();
    // The first step compiles the kernels.
    lastMs = await msAStep(1);
  }
  const before = processorMs();
  // With no wait between them, since a GPU works on one step while the next is prepared.
  lastMs = await msAStep(Math.ceil(ROUND_MS / lastMs));
  const after = processorMs();
  return {
    articlesPerSecond: Number(((1000 * SIZE.articles) / lastMs).toPrecision(3)),
    busy: after.others - before.others > BUSY_SHARE * (after.all - before.all),
  };
}
