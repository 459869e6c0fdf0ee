import * as tf from '@tensorflow/tfjs';
import { kernel, withGradient } from './kernel';

export const gatherRows = kernel((table: tf.Tensor, ids: Int32Array): tf.Tensor =>
  tf.gather(table, tf.tensor1d(ids, 'int32')),
);

/** Adds each of the rows into row `ids[i]` of a zeroed table. */
export const sumByRow = kernel((rows: tf.Tensor, ids: Int32Array, tableRows: number): tf.Tensor =>
  tf.scatterND(tf.tensor2d(ids, [ids.length, 1], 'int32'), rows, [tableRows, rows.shape[1]!]),
);

/** Embedding lookup. Training passes only the rows that a batch uses, which keeps the gradient sparse. */
export const lookup = (table: tf.Tensor, ids: Int32Array) =>
  withGradient({ table }, () => ({
    value: gatherRows(table, ids),
    saved: {},
    gradients: (dValue) => ({ table: sumByRow(dValue, ids, table.shape[0]!) }),
  }));
