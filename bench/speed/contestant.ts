// Runs one race on one backend, in a process of its own, with the engine's own learner and scorer.
import { readFileSync } from 'node:fs';
import { trainableOf } from '../../src/main/engine/kinds/network';
import { startBackend } from '../../src/main/engine/backends/start';
import { Learner, freshState } from '../../src/main/engine/nn/training/learner';
import { scoreNetwork } from '../../src/main/engine/nn/training/score-network';
import { mapValues } from '../../src/main/engine/nn/training/arrays';
import { toTensors } from '../../src/main/engine/nn/training/tensors';
import type { BackendName } from '../../src/shared/models';
import { seededRandom } from '../../src/shared/random';
import type { Race, Result } from './cases';
import { NETWORKS } from './networks';

const [file, backend] = process.argv.slice(2) as [string, BackendName];
const { device } = await startBackend(backend);
const { settings, warmUp, ...race } = JSON.parse(readFileSync(file, 'utf8')) as Race;
const network = trainableOf(NETWORKS[race.kind]!, settings);
const arrays = mapValues(race.weights, ({ shape, values }) => ({ shape, values: new Float32Array(values) }));
const batches = race.batches.map((batch) =>
  batch.map(({ ids, cells }) => ({ ids: new Int32Array(ids), cells: new Uint8Array(cells) })),
);

async function articlesASecond(
  warm: typeof batches,
  work: (some: typeof batches) => Promise<unknown>,
): Promise<number> {
  const timed = batches.slice(warmUp);
  await work(warm);
  const began = performance.now();
  await work(timed);
  return timed.flat().length / ((performance.now() - began) / 1000);
}

const weights = toTensors(arrays);
const score = (some: typeof batches) => scoreNetwork(network, settings, weights, some.flat());
const logits = (await score(batches.slice(0, 1))).flatMap((row) => [...row]);
// A pass of tagging is over before the compilers have warmed up, so the second one counts.
const tagging = await articlesASecond(batches, score);

const learner = new Learner(network, settings, freshState(arrays), 1);
const random = seededRandom(1);
const training = await articlesASecond(batches.slice(0, warmUp), (some) => {
  for (const batch of some) learner.step(batch, random);
  return learner.takeLoss();
});

const result: Result = { device, training, tagging, peakMegabytes: process.resourceUsage().maxRSS / 1024, logits };
process.stdout.write(JSON.stringify(result), () => process.exit());
