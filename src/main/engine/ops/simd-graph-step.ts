import * as tf from '@tensorflow/tfjs';
import { allocate, floatsAt, scratch, upload } from '../simd/arena';
import { pack } from '../simd/matrix';
import { runTasks } from '../simd/pool';
import { graphStep } from './graph-step';
import { copyOf, dimensionsOf, valuesOf } from './kernel';

/** Floats of working room that the kernel needs for each unit of width. */
const ROOM_A_UNIT = 60;

function uploadEdges(mixing: Float32Array, labels: number) {
  const weightBits = new Int32Array(mixing.buffer, mixing.byteOffset, mixing.length);
  const edges: number[] = [];
  const starts = new Int32Array(labels + 1);
  for (let i = 0; i < labels; i++) {
    for (let j = 0; j < labels; j++) if (weightBits[i * labels + j] !== 0) edges.push(j, weightBits[i * labels + j]!);
    starts[i + 1] = edges.length;
  }
  return [upload(new Int32Array(edges)), upload(starts)];
}

/** Scores in one pass on the SIMD threads. Training, and any step wider than `widest`, keep the backend's products. */
export const graphStepOnSimd =
  (widest: number): typeof graphStep.portable =>
  (nodes, mixing, weights) => {
    const [articles, labels, width] = dimensionsOf(nodes);
    if (tf.engine().isTapeOn() || width > widest) return graphStep.portable(nodes, mixing, weights);
    const packed = (matrix: tf.Tensor) =>
      pack({ pointer: upload(valuesOf(matrix)), count: 1, rows: width, columns: 3 * width }).pointer;
    return scratch(() => {
      const graph = [upload(valuesOf(nodes)), ...uploadEdges(valuesOf(mixing), labels)];
      const cell = [packed(weights.input), packed(weights.state), upload(valuesOf(weights.bias))];
      const next = allocate(nodes.size);
      runTasks('graphStepTask', articles, [
        labels,
        width,
        ...graph,
        ...cell,
        next,
        allocate(articles * ROOM_A_UNIT * width),
      ]);
      return copyOf(floatsAt(next, nodes.size), nodes.shape);
    });
  };
