import * as tf from '@tensorflow/tfjs';
import { allocate, floatsAt, scratch, upload, zeros } from '../../../ml/simd/arena';
import { matricesAt, newMatrices, packedSize, roundedUp, valuesAt, type Matrices } from '../../../ml/simd/matrix';
import { runTasks } from '../../../ml/simd/pool';
import { asRows, copyOf, dimensionsOf, valuesOf } from '../../nn/ops/kernel';
import { labelSummaries, type narrowSummaries } from '../../nn/ops/label-summaries';
import { arenaOp } from './arena-op';
import { productAsTensor, productInArena } from './arena-product';
import { fromArena, toArena } from './to-arena';

const rowsOf = (m: Matrices, first: number, count: number) =>
  valuesAt(m).subarray(first * m.columns, (first + count) * m.columns);

/** The labels whose column of [articles, labels] is not all zero. */
function votersOf(dVotes: Float32Array, labels: number): Int32Array {
  const isVoter = new Uint8Array(labels);
  for (let cell = 0; cell < dVotes.length; cell++) if (dVotes[cell] !== 0) isVoter[cell % labels] = 1;
  return Int32Array.from(isVoter.keys()).filter((label) => isVoter[label]);
}

/** `narrow` is [nodeWidth, width]. */
type Inputs = Record<'states' | 'queries' | 'narrow', tf.Tensor> & { output?: tf.Tensor };

/** The weights as one matrix, in the order of a token's row, with zeros for the labels that fill the last lanes. */
function stacked({ queries, narrow, output }: Inputs, lanes: number): Matrices {
  const [width, columns] = dimensionsOf(narrow);
  const rows = lanes + width + (output ? lanes : 0);
  const weights = matricesAt(zeros(rows * columns), rows, columns);
  valuesAt(weights).set(valuesOf(queries));
  valuesAt(weights).set(valuesOf(narrow), lanes * columns);
  if (output) valuesAt(weights).set(valuesOf(output), (lanes + width) * columns);
  return weights;
}

/** The nodes and then any votes, in one flat tensor, since an op has one value. */
const flatSummaries = (inputs: Inputs, lengths: Int32Array, dropout?: tf.Tensor) =>
  arenaOp<string, 'states'>(inputs, () => {
    const { queries, narrow, output } = inputs;
    const [[articles, steps], labels, width] = [dimensionsOf(inputs.states), queries.shape[0]!, narrow.shape[0]!];
    const [lanes, cells, states] = [roundedUp(labels, 4), articles * labels, asRows(inputs.states)];
    const weights = stacked(inputs, lanes);
    const byToken = productInArena(states, weights, { transposeB: true });
    const applied = dropout ? newMatrices(articles * steps, lanes) : byToken;
    const sizes = [upload(lengths), steps, labels, width, byToken.pointer, byToken.columns];
    const room = 2 * lanes + Math.max(packedSize(steps, width), packedSize(labels, width), packedSize(width, labels));

    const value = scratch(() => {
      const size = cells * width + (output ? cells : 0);
      const nodes = allocate(size);
      const given = [dropout ? toArena(dropout) : 0, applied.pointer, applied.columns];
      const results = [output ? nodes + 4 * cells * width : 0, nodes];
      runTasks('summaryTask', articles, [...sizes, ...given, ...results, allocate(articles * room), room]);
      return fromArena(nodes, [size]);
    });

    function gradients(dValue: tf.Tensor, saved: { states: tf.Tensor }) {
      const dNodes = toArena(dValue);
      const dVotes = dNodes + 4 * cells * width;
      const voters = votersOf(floatsAt(dVotes, output ? cells : 0), labels);
      const dByToken = newMatrices(articles * steps, lanes + width + voters.length);
      const given = [applied.pointer, applied.columns, dVotes, dNodes, upload(voters), voters.length, dByToken.pointer];
      runTasks('summaryGradientTask', articles, [...sizes, ...given, allocate(articles * room), room]);

      const used = { ...weights, rows: dByToken.columns };
      voters.forEach((label, i) => rowsOf(used, lanes + width + i, 1).set(rowsOf(weights, lanes + width + label, 1)));
      const dUsed = productInArena(dByToken, saved.states, { transposeA: true });
      const dOutput = new Float32Array(output?.size ?? 0);
      voters.forEach((label, i) => dOutput.set(rowsOf(dUsed, lanes + width + i, 1), label * used.columns));
      return {
        states: tf.reshape(productAsTensor(dByToken, used), inputs.states.shape),
        queries: copyOf(rowsOf(dUsed, 0, labels), queries.shape),
        narrow: copyOf(rowsOf(dUsed, lanes, width), narrow.shape),
        ...(output && { output: tf.tensor(dOutput, output.shape) }),
      };
    }

    return { value, saved: { states }, gradients };
  });

/** Votes and narrow nodes are linear in the states, so this takes them token by token and never forms the wide summaries. */
export const labelSummariesOnSimd: typeof labelSummaries.portable = (states, weights, lengths, dropout) => {
  const { queries, output, narrowing } = weights;
  if (!narrowing) return labelSummaries.portable(states, weights, lengths, dropout);
  const [articles, labels, width] = [lengths.length, queries.shape[0]!, narrowing.shape[1]!];
  const flat = flatSummaries({ states, queries, narrow: tf.transpose(narrowing), output }, lengths, dropout);
  const [nodes, votes] = tf.split(flat, [articles * labels * width, articles * labels]);
  return { votes: tf.reshape(votes!, [articles, labels]), nodes: tf.reshape(nodes!, [articles, labels, width]) };
};

export const narrowSummariesOnSimd: typeof narrowSummaries.portable = (states, queries, narrowing, lengths) => {
  const flat = flatSummaries({ states, queries, narrow: tf.transpose(narrowing) }, lengths);
  return tf.reshape(flat, [lengths.length, queries.shape[0]!, -1]);
};
