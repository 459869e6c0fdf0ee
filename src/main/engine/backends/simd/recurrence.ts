import type * as tf from '@tensorflow/tfjs';
import { allocate, scratch, upload, zeros } from '../../../ml/simd/arena';
import { newMatrices, pack, sumOfRows, transposed } from '../../../ml/simd/matrix';
import { runTasks } from '../../../ml/simd/pool';
import { asRows, copyOf, dimensionsOf } from '../../nn/ops/kernel';
import { gatherRows } from '../../nn/ops/lookup';
import { LSTM_GATES, gatesOf, type Recurrence } from '../../nn/ops/recurrence';
import { arenaOp } from './arena-op';
import { productAsTensor, productInArena } from './arena-product';
import { fromArena, matricesOf, toArena } from './to-arena';

// These mirror kernels/recurrence.ts.
const ARTICLES_A_TASK = 4;
const SCRATCH_ROWS = 32;

/** The rows of x that need projecting, and each token's place among them. Equal words need only one. */
function distinctInputs(x: tf.Tensor, lengths: Int32Array, words?: Int32Array) {
  const [articles, steps] = dimensionsOf(x);
  const places = new Int32Array(articles * steps);
  if (!words) return { rows: asRows(x), places: places.map((_, token) => token) };
  const [firsts, placeOf]: [number[], Map<number, number>] = [[], new Map()];
  lengths.forEach((length, article) => {
    for (let token = article * steps; token < article * steps + length; token++) {
      if (!placeOf.has(words[token]!)) placeOf.set(words[token]!, firsts.push(token) - 1);
      places[token] = placeOf.get(words[token]!)!;
    }
  });
  return { rows: gatherRows(asRows(x), new Int32Array(firsts)), places };
}

/** A recurrence is hundreds of small steps, and TensorFlow spends longer dispatching each than computing it. */
export const recurrenceOnSimd: Recurrence = (x, lengths, weights, words) =>
  arenaOp({ x, ...weights }, (keeps) => {
    const [[articles, steps], width, gates] = [dimensionsOf(x), weights.bias.shape[2]!, gatesOf(weights)];
    const [tokens, tasks] = [articles * steps, 2 * Math.ceil(articles / ARTICLES_A_TASK)];
    const sizes = [upload(lengths), articles, steps, width, gates];
    const [state, room] = [matricesOf(weights.state), allocate(tasks * SCRATCH_ROWS * width)];
    const previous = newMatrices(keeps ? tokens : tasks, width, 2);
    const kept = allocate(2 * previous.rows * (gates + 1) * width);
    const { rows, places } = distinctInputs(x, lengths, keeps ? undefined : words);

    const value = scratch(() => {
      const fromInput = productInArena(rows, weights.input);
      const [{ pointer, step }, states] = [pack(state), allocate(tokens * 2 * width)];
      const given = [fromInput.pointer, fromInput.rows, upload(places), pointer, step, toArena(weights.bias)];
      runTasks('recurForwardTask', tasks, [...sizes, ...given, Number(keeps), previous.pointer, kept, states, room]);
      return fromArena(states, [articles, steps, 2 * width]);
    });

    function gradients(dStates: tf.Tensor, saved: Record<'rows' | 'input', tf.Tensor>) {
      const dFromState = newMatrices(tokens, gates * width, 2);
      const dFromInput = gates === LSTM_GATES ? dFromState : newMatrices(tokens, gates * width, 2);
      const { pointer, step } = pack(transposed(state));
      const given = [toArena(dStates), pointer, step, previous.pointer, kept];
      const dBiases = zeros(tasks * 4 * width);
      runTasks('recurBackwardTask', tasks, [...sizes, ...given, dFromInput.pointer, dFromState.pointer, dBiases, room]);
      const byDirection = productInArena(dFromInput, saved.input, { transposeB: true });
      return {
        x: copyOf(sumOfRows(byDirection.pointer, 2, x.size), x.shape),
        input: productAsTensor(saved.rows, dFromInput, { transposeA: true }),
        state: productAsTensor(previous, dFromState, { transposeA: true }),
        bias: copyOf(sumOfRows(dBiases, tasks / 2, weights.bias.size), weights.bias.shape),
      };
    }

    return { value, saved: { rows, input: weights.input }, gradients };
  });
