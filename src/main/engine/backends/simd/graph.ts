import type * as tf from '@tensorflow/tfjs';
import { sparseMatrix, type SparseMatrix } from '../../../ml/simd/sparse-matrix';
import { valuesOf } from '../../nn/ops/kernel';

/** The graph is never learned, so its lists are made once. */
const graphs = new WeakMap<object, Record<'hears' | 'isHeardBy', SparseMatrix>>();

/** A mixing matrix's edges, by the label that hears and by the label that is heard. */
export function graphOf(mixing: tf.Tensor) {
  if (!graphs.has(mixing.dataId)) {
    const [labels, values] = [mixing.shape[0]!, valuesOf(mixing)];
    const cells: number[] = [];
    values.forEach((weight, cell) => weight !== 0 && cells.push(cell));
    const [to, from] = [cells.map((cell) => Math.floor(cell / labels)), cells.map((cell) => cell % labels)];
    const weights = cells.map((cell) => values[cell]!);
    graphs.set(mixing.dataId, {
      hears: sparseMatrix(labels, to, from, weights),
      isHeardBy: sparseMatrix(labels, from, to, weights),
    });
  }
  return graphs.get(mixing.dataId)!;
}
