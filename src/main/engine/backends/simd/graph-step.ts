import * as tf from '@tensorflow/tfjs';
import { allocate, floatsAt, scratch, upload } from '../../../ml/simd/arena';
import { runTasks } from '../../../ml/simd/pool';
import { graphStep } from '../../nn/ops/graph-step';
import { asRows, dimensionsOf, valuesOf } from '../../nn/ops/kernel';
import { product } from '../../nn/ops/product';
import { fromArena, toArena } from './to-arena';

/** The graph is never learned, so its lists are made once. */
const edgeLists = new WeakMap<object, Int32Array[]>();

function edgesOf(mixing: tf.Tensor): Int32Array[] {
  if (edgeLists.has(mixing.dataId)) return edgeLists.get(mixing.dataId)!;
  const [labels, values] = [mixing.shape[0]!, valuesOf(mixing)];
  const weightBits = new Int32Array(values.buffer, values.byteOffset, values.length);
  const edges: number[] = [];
  const starts = new Int32Array(labels + 1);
  for (let i = 0; i < labels; i++) {
    for (let j = 0; j < labels; j++) if (weightBits[i * labels + j] !== 0) edges.push(j, weightBits[i * labels + j]!);
    starts[i + 1] = edges.length;
  }
  return edgeLists.set(mixing.dataId, [new Int32Array(edges), starts]).get(mixing.dataId)!;
}

/** When scoring, the backend takes the two products, and the SIMD threads the sparse mixing and the gates. */
export const graphStepOnSimd: typeof graphStep.portable = (nodes, mixing, weights) => {
  if (tf.engine().isTapeOn()) return graphStep.portable(nodes, mixing, weights);
  const [articles, labels, width] = dimensionsOf(nodes);
  return tf.tidy(() =>
    scratch(() => {
      const [before, messages] = [toArena(nodes), allocate(nodes.size)];
      runTasks('mixTask', articles, [labels, width, before, ...edgesOf(mixing).map(upload), messages]);
      const fromInput = toArena(
        product(tf.tensor(floatsAt(messages, nodes.size), [articles * labels, width]), weights.input),
      );
      const fromState = toArena(product(asRows(nodes), weights.state));
      const next = allocate(nodes.size);
      const cell = [before, fromInput, fromState, toArena(weights.bias), next];
      runTasks('gatesTask', articles, [labels, width, ...cell, allocate(articles * 4 * width)]);
      return fromArena(next, nodes.shape);
    }),
  );
};
