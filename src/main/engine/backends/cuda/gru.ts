// TensorFlow's own GRU cell resets before its product, and ours after. So this is made of plain ops, as few a step
// as can be: both directions go in one batch, and all that does not wait for the last step is done for all steps at once.
import * as tf from '@tensorflow/tfjs';
import { sigmoidGradient, tanhGradient } from '../../nn/ops/gru-cell';
import { withGradient, type Tensors } from '../../nn/ops/kernel';
import { product } from '../../nn/ops/product';
import { execute } from '../native/execute';
import type { Scan } from './both-ways';

/** r, u, n's input side and n's state side. */
type Four = [tf.Tensor, tf.Tensor, tf.Tensor, tf.Tensor];

/** From [2, rows, 3 width] to a matrix for each of the four sums, as [4, 2, rows, width]. One of them gets nothing. */
function bySum(weights: tf.Tensor, side: 'input' | 'state'): tf.Tensor {
  const [r, u, n] = tf.split(weights, 3, 2) as Four;
  const zeros = tf.zerosLike(n);
  return tf.stack(side === 'input' ? [r, u, n, zeros] : [r, u, zeros, n]);
}

/** From [4, 2, steps × articles, width], or the same without the 4, to a tensor for each step. */
const byStep = (rows: tf.Tensor, steps: number) =>
  tf.unstack(tf.reshape(rows, [...rows.shape.slice(0, -2), steps, -1, rows.shape.at(-1)!]), rows.rank - 2);

function gatesFrom(sums: tf.Tensor) {
  const [sumR, sumU, fromInput, share] = tf.unstack(sums) as Four;
  const [r, u] = [execute('Sigmoid', [sumR]), execute('Sigmoid', [sumU])];
  return { r, u, share, n: execute('Tanh', [execute('AddV2', [fromInput, execute('Mul', [r, share])])]) };
}

type Saved = Tensors<'rows' | 'input' | 'state' | 'fromInput' | 'previous'>;

function gradients(dStates: tf.Tensor, { rows, input, state, fromInput, previous }: Saved) {
  const [, steps, articles, width] = dStates.shape as [2, number, number, number];
  // Each sum's gradient is the state's gradient times a slope, and the slopes are known before the steps are walked.
  const { r, u, n, share } = gatesFrom(tf.add(fromInput, product(previous, state)));
  const slopeN = tanhGradient(n, tf.sub(1, u));
  const slopeR = sigmoidGradient(r, tf.mul(slopeN, share));
  const slopeU = sigmoidGradient(u, tf.sub(previous, n));
  const slopeShare = tf.mul(slopeN, r);

  // The third sum takes nothing from the state, so its place carries what passes straight through.
  const [stateR, stateU, , stateN] = tf.unstack(state) as Four;
  const back = tf.stack([stateR, stateU, tf.eye(width, width, [2]), stateN]);
  const slopes = byStep(tf.stack([slopeR, slopeU, u, slopeShare]), steps);
  const dByStep = tf.unstack(dStates, 1);
  for (let step = steps - 1; step > 0; step--) {
    dByStep[step - 1] = tf.tidy(() => {
      const parts = product(execute('Mul', [slopes[step]!, dByStep[step]!]), back, { transposeB: true });
      return tf.addN([dByStep[step - 1]!, ...tf.unstack(parts)]);
    });
  }

  const dAll = tf.reshape(tf.stack(dByStep, 1), previous.shape);
  const dSums = tf.mul(tf.stack([slopeR, slopeU, slopeN, slopeShare]), dAll);
  return {
    x: tf.reshape(tf.sum(product(dSums, input, { transposeB: true }), 0), [2, steps, articles, -1]),
    input: product(rows, dSums, { transposeA: true }),
    state: product(previous, dSums, { transposeA: true }),
    bias: tf.sum(dSums, 2, true),
  };
}

export const gruScan: Scan = (x, weights) => {
  const [, steps, articles] = x.shape as [2, number, number];
  const width = weights.bias.shape[2]!;
  const [input, state] = [bySum(weights.input, 'input'), bySum(weights.state, 'state')];
  const bias = tf.expandDims(tf.transpose(weights.bias, [1, 0, 2]), 2);
  return withGradient({ x, input, state, bias }, () => {
    const rows = tf.reshape(x, [2, steps * articles, -1]);
    const fromInput = tf.add(product(rows, input), bias);
    const states: tf.Tensor[] = [tf.zeros([2, articles, width])];
    for (const own of byStep(fromInput, steps)) {
      const last = states.at(-1)!;
      const next = tf.tidy(() => {
        const { u, n } = gatesFrom(execute('AddV2', [own, product(last, state)]));
        return execute('AddV2', [n, execute('Mul', [u, execute('Sub', [last, n])])]);
      });
      states.push(next);
    }
    const previous = tf.reshape(tf.stack(states.slice(0, -1), 1), [2, -1, width]);
    return { value: tf.stack(states.slice(1), 1), saved: { rows, input, state, fromInput, previous }, gradients };
  });
};
