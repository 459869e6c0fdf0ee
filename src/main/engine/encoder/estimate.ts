// How long an encoder would take here, from one layer of its size with random weights. It needs no download.
import * as tf from '@tensorflow/tfjs';
import type { EncoderSize, Freezing } from '../../../shared/encoders';
import { seededRandom } from '../../../shared/random';
import { secondsOf, type Workload } from '../estimate';
import { filled, uniform } from '../nn/layers/initial-weights';
import { epochsFor, frozenCount, lbgcnPresets } from '../kinds/lbgcn-settings';
import type { Arrays } from '../nn/training/arrays';
import { toTensors } from '../nn/training/tensors';
import { layersKept, throughLayers } from './transformer';

const TIMED_ARTICLES = 8;
const LETTERS_A_PIECE = 4;
/** The optimiser, validation and the test split add about this much. */
const OVERHEAD = 1.3;

function randomLayer(width: number): Arrays {
  const random = seededRandom(1);
  const square = uniform([width, width], width, random);
  const wide = uniform([width, 4 * width], width, random);
  const matrices = { query: square, key: square, value: square, attended: square, widening: wide };
  const all = {
    ...matrices,
    narrowing: { ...wide, shape: [4 * width, width] },
    firstNorm: filled([width], () => 1),
    secondNorm: filled([width], () => 1),
  };
  return Object.fromEntries(
    Object.entries(all).flatMap(([name, array]) => [
      [`0.${name}`, array],
      [`0.${name}Bias`, filled(array.shape.slice(-1))],
    ]),
  );
}

/** Seconds for one article to pass one layer, and to learn in it. */
async function layerSeconds(width: number, pieces: number) {
  const weights = toTensors(randomLayer(width));
  const input = {
    states: tf.ones([TIMED_ARTICLES, pieces, width]),
    lengths: new Int32Array(TIMED_ARTICLES).fill(pieces),
  };
  const pass = () => tf.sum(throughLayers(input, weights, { heads: 4, epsilon: 1e-5 }, 0, 1).states);
  async function timed(compute: () => tf.Tensor) {
    async function once() {
      const result = tf.tidy(compute);
      await result.data();
      result.dispose();
    }
    await once();
    return (await secondsOf(once)) / TIMED_ARTICLES;
  }
  const seconds = {
    reading: await timed(pass),
    learning: await timed(() => tf.grads(pass)(Object.values(weights))[0]!),
  };
  tf.dispose([weights, input.states]);
  return seconds;
}

export async function estimateEncoders(
  { sample, articles }: Workload,
  sizes: EncoderSize[],
): Promise<Record<Freezing, number>[]> {
  const settings = lbgcnPresets.default;
  const counts = sample.map(({ title, body }) => {
    const text = title + body;
    const chinese = text.match(/\p{Script=Han}/gu)?.length ?? 0;
    return Math.min(settings.maxPieces, 2 + chinese + (text.length - chinese) / LETTERS_A_PIECE);
  });
  const pieces = Math.ceil(counts.reduce((a, b) => a + b) / counts.length);
  const byWidth = new Map<number, Awaited<ReturnType<typeof layerSeconds>>>();
  for (const { width } of sizes) if (!byWidth.has(width)) byWidth.set(width, await layerSeconds(width, pieces));

  return sizes.map(({ layers, width }) => {
    const { reading, learning } = byWidth.get(width)!;
    const epochs = epochsFor(settings, articles) + settings.refitEpochs;
    function seconds(freezing: Freezing): number {
      const frozen = frozenCount(freezing, layers);
      const tuned = layers - frozen;
      const readTwice = tuned - layersKept(tuned, settings.batchSize * pieces, width);
      const anEpoch = tuned === 0 ? 0 : (frozen + readTwice) * reading + tuned * learning;
      return OVERHEAD * articles * (layers * reading + epochs * anEpoch);
    }
    return { none: seconds('none'), half: seconds('half'), all: seconds('all') };
  });
}
