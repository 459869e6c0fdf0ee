import type * as tf from '@tensorflow/tfjs';
import { allocate, floatsAt, scratch, upload, zeros } from '../../../ml/simd/arena';
import { matricesAt, newMatrices, sumOfRows, type Matrices } from '../../../ml/simd/matrix';
import { runTasks } from '../../../ml/simd/pool';
import { multiplySparse } from '../../../ml/simd/sparse-matrix';
import type { graphStep } from '../../nn/ops/graph-step';
import { copyOf, dimensionsOf } from '../../nn/ops/kernel';
import { arenaOp } from './arena-op';
import { productAsTensor, productInArena } from './arena-product';
import { graphOf } from './graph';
import { fromArena, matricesOf, toArena } from './to-arena';

/** With more than this share of all possible edges, a dense product is the faster way to mix. */
const DENSE_ABOVE = 0.4;

/** Numbers the rows that are not all zero, and gives the others -1. The first always counts, so no matrix is empty. */
function slotsOf(values: Float32Array, width: number) {
  const slots = new Int32Array(values.length / width);
  let count = 0;
  for (let row = 0; row < slots.length; row++) {
    let column = 0;
    while (column < width && values[row * width + column] === 0) column++;
    slots[row] = column < width || row === 0 ? count++ : -1;
  }
  return { slots: upload(slots), count };
}

/** The asymmetric loss gives easy negatives no gradient at all, so the way back visits only the nodes that have one. */
export const graphStepOnSimd: typeof graphStep.portable = (nodes, mixing, { input, state, bias }) =>
  arenaOp({ nodes, input, state, bias }, (keeps) => {
    const [articles, labels, width] = dimensionsOf(nodes);
    const { hears, isHeardBy } = graphOf(mixing);
    const before = matricesOf(nodes);
    const isDense = hears.starts[labels]! > DENSE_ABOVE * mixing.size;
    const messages = isDense ? productInArena(mixing, before) : multiplySparse(hears, before);
    const kept = allocate(4 * (keeps ? nodes.size : articles * width));

    const value = scratch(() => {
      const sums = ({ pointer }: Matrices, weights: tf.Tensor) =>
        productInArena(matricesAt(pointer, articles * labels, width), weights).pointer;
      const next = allocate(nodes.size);
      const cell = [before.pointer, sums(messages, input), sums(before, state), toArena(bias), next];
      runTasks('gatesTask', articles, [labels, width, ...cell, Number(keeps), kept]);
      return fromArena(next, nodes.shape);
    });

    function gradients(dValue: tf.Tensor, saved: Record<'input' | 'state', tf.Tensor>) {
      const d = toArena(dValue);
      const { slots, count } = slotsOf(floatsAt(d, nodes.size), width);
      const rows = (gates: number) => newMatrices(count, gates * width);
      const [ownNodes, ownMessages, dThrough, dFromInput, dFromState] = [rows(1), rows(1), rows(1), rows(3), rows(3)];
      const given = [d, before.pointer, messages.pointer, kept, zeros(width)];
      const results = [ownNodes, ownMessages, dThrough, dFromInput, dFromState].map(({ pointer }) => pointer);
      const dBiases = zeros(articles * bias.size);
      runTasks('gatesGradientTask', articles, [labels, width, slots, ...given, ...results, dBiases]);

      const dMessages = productInArena(dFromInput, saved.input, { transposeB: true });
      const dByGates = productInArena(dFromState, saved.state, { transposeB: true });
      const graph = [upload(isHeardBy.edges), upload(isHeardBy.starts)];
      const parts = [dMessages.pointer, dThrough.pointer, dByGates.pointer];
      const room = allocate(articles * (2 * labels + 2));
      runTasks('nodesGradientTask', articles, [labels, width, slots, ...graph, ...parts, d, room]);
      return {
        nodes: fromArena(d, nodes.shape),
        input: productAsTensor(ownMessages, dFromInput, { transposeA: true }),
        state: productAsTensor(ownNodes, dFromState, { transposeA: true }),
        bias: copyOf(sumOfRows(dBiases, articles, bias.size), bias.shape),
      };
    }

    return { value, saved: { input, state }, gradients };
  });
