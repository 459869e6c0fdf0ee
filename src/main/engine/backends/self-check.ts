import * as tf from '@tensorflow/tfjs';
import { Problem } from '../../../shared/problem';
import { asymmetricLoss } from '../nn/losses/asymmetric';
import { biGru } from '../nn/ops/recurrence';
import { graphStep } from '../nn/ops/graph-step';
import { labelDot } from '../nn/ops/label-dot';
import { labelSummaries } from '../nn/ops/label-summaries';
import { lookup } from '../nn/ops/lookup';

const TOLERANCE = 1e-3;

export const wave = (shape: number[]) =>
  tf.tensor(
    Float32Array.from({ length: tf.util.sizeFromShape(shape) }, (_, i) => Math.sin(i * 1.7 + shape.length) / 2),
    shape,
  );

/** The loss of a tiny network made of FMLG's fused ops, and its gradient for the embedding. */
export function tinyNetwork(): tf.Tensor[] {
  const lengths = Int32Array.of(3, 2);
  const loss = (table: tf.Tensor) => {
    const embedded = tf.reshape(lookup(table, Int32Array.of(0, 1, 2, 2, 1, 0)), [2, 3, 4]);
    const states = biGru(embedded, lengths, {
      input: wave([2, 4, 12]),
      state: wave([2, 4, 12]),
      bias: wave([2, 4, 4]),
    });
    const cell = { input: wave([8, 24]), state: wave([8, 24]), bias: wave([4, 8]) };
    const attention = { queries: wave([2, 8]), output: wave([2, 8]), narrowing: wave([8, 8]) };
    const { votes, nodes } = labelSummaries(states, attention, lengths);
    const logits = tf.add(votes, labelDot(graphStep(nodes, wave([2, 2]), cell), wave([2, 8])));
    const truth = { positive: tf.tensor([1, 0, 0, 1], [2, 2]), negative: tf.tensor([0, 1, 1, 0], [2, 2]) };
    return asymmetricLoss({ logits, ...truth }, { focus: 2, margin: 0.05 });
  };
  const { value, grad } = tf.valueAndGrad(loss)(wave([3, 4]));
  // Scoring has kernels of its own.
  return [value, grad, loss(wave([3, 4]))];
}

async function numbersOf(compute: () => tf.Tensor[]): Promise<number[]> {
  const results = tf.tidy(compute);
  const values = await Promise.all(results.map((tensor) => tensor.data()));
  tf.dispose(results);
  return values.flatMap((array) => Array.from(array));
}

/** Compares the current backend with the portable definitions, run in plain JavaScript. */
export async function selfCheck(compute = tinyNetwork): Promise<void> {
  const backend = tf.getBackend();
  const actual = await numbersOf(compute);
  // Without this the JavaScript backend prints an advertisement for the native one.
  tf.env().set('PROD', true);
  await tf.setBackend('cpu');
  const expected = await numbersOf(compute);
  await tf.setBackend(backend);
  if (!expected.every((value, i) => Math.abs(value - actual[i]!) < TOLERANCE)) throw new Problem('selfCheckFailed');
}
