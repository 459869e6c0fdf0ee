import * as tf from '@tensorflow/tfjs';
import { allocate, floatsAt, scratch, upload } from '../../../ml/simd/arena';
import { newMatrices, packedSize, roundedUp, valuesAt, type Matrices } from '../../../ml/simd/matrix';
import { runTasks } from '../../../ml/simd/pool';
import { asRows, copyOf, dimensionsOf, valuesOf } from '../../nn/ops/kernel';
import { labelSummaries, type SummaryWeights } from '../../nn/ops/label-summaries';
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

/** The nodes and then the votes, in one flat tensor, since an op has one value. `narrow` is [nodeWidth, width]. */
const flatSummaries = (
  inputs: Record<'states' | 'queries' | 'narrow' | 'output', tf.Tensor>,
  lengths: Int32Array,
  dropout?: tf.Tensor,
) =>
  arenaOp(inputs, () => {
    const [[articles, steps, stateWidth], labels, width] = [
      dimensionsOf(inputs.states),
      inputs.queries.shape[0]!,
      inputs.narrow.shape[0]!,
    ];
    const [lanes, cells, states] = [roundedUp(labels, 4), articles * labels, asRows(inputs.states)];
    const weights = newMatrices(2 * lanes + width, stateWidth);
    for (const [first, tensor] of [
      [0, inputs.queries],
      [lanes, inputs.narrow],
      [lanes + width, inputs.output],
    ] as const) {
      rowsOf(weights, first, tensor === inputs.narrow ? width : lanes)
        .fill(0, tensor.size)
        .set(valuesOf(tensor));
    }
    const byToken = productInArena(states, weights, { transposeB: true });
    const applied = dropout ? newMatrices(articles * steps, lanes) : byToken;
    const sizes = [upload(lengths), steps, labels, width, byToken.pointer];
    const room = 2 * lanes + Math.max(packedSize(steps, width), packedSize(labels, width), packedSize(width, labels));

    const value = scratch(() => {
      const flat = allocate(cells * (width + 1));
      const given = [dropout ? toArena(dropout) : 0, applied.pointer, applied.columns];
      const results = [flat + 4 * cells * width, flat];
      runTasks('summaryTask', articles, [...sizes, ...given, ...results, allocate(articles * room), room]);
      return fromArena(flat, [cells * (width + 1)]);
    });

    function gradients(dValue: tf.Tensor, saved: { states: tf.Tensor }) {
      const dNodes = toArena(dValue);
      const dVotes = dNodes + 4 * cells * width;
      const voters = votersOf(floatsAt(dVotes, cells), labels);
      const dByToken = newMatrices(articles * steps, lanes + width + voters.length);
      const given = [applied.pointer, applied.columns, dVotes, dNodes, upload(voters), voters.length];
      runTasks('summaryGradientTask', articles, [
        ...sizes,
        ...given,
        dByToken.pointer,
        allocate(articles * room),
        room,
      ]);

      const used = { ...weights, rows: dByToken.columns };
      voters.forEach((label, i) => rowsOf(used, lanes + width + i, 1).set(rowsOf(weights, lanes + width + label, 1)));
      const dUsed = productInArena(dByToken, saved.states, { transposeA: true });
      const dOutput = new Float32Array(inputs.output.size);
      voters.forEach((label, i) => dOutput.set(rowsOf(dUsed, lanes + width + i, 1), label * stateWidth));
      return {
        states: tf.reshape(productAsTensor(dByToken, used), inputs.states.shape),
        queries: copyOf(rowsOf(dUsed, 0, labels), inputs.queries.shape),
        narrow: copyOf(rowsOf(dUsed, lanes, width), inputs.narrow.shape),
        output: tf.tensor(dOutput, inputs.output.shape),
      };
    }

    return { value, saved: { states }, gradients };
  });

/** Votes and narrow nodes are linear in the states, so this takes them token by token and never forms the wide summaries. */
export function labelSummariesOnSimd(
  states: tf.Tensor,
  weights: SummaryWeights,
  lengths: Int32Array,
  dropout?: tf.Tensor,
): ReturnType<typeof labelSummaries> {
  const { queries, output, narrowing } = weights;
  if (!narrowing) return labelSummaries.portable(states, weights, lengths, dropout);
  const [articles, labels, width] = [lengths.length, queries.shape[0]!, narrowing.shape[1]!];
  const flat = flatSummaries({ states, queries, narrow: tf.transpose(narrowing), output }, lengths, dropout);
  const [nodes, votes] = tf.split(flat, [articles * labels * width, articles * labels]);
  return { votes: tf.reshape(votes!, [articles, labels]), nodes: tf.reshape(nodes!, [articles, labels, width]) };
}
