import * as tf from '@tensorflow/tfjs';
import { asRows, dimensionsOf } from '../../nn/ops/kernel';
import { lookup } from '../../nn/ops/lookup';
import type { CellWeights, Recurrence } from '../../nn/ops/recurrence';
import { tokenMask } from '../../nn/ops/token-mask';

/** From x [2, steps, articles, inputWidth] to states [2, steps, articles, width], in the order of the steps. */
export type Scan = (x: tf.Tensor, weights: CellWeights) => tf.Tensor;

/** Turns each article round for the second direction. Padding then comes last in both, so no step needs a mask. */
export const bothWays =
  (scan: Scan): Recurrence =>
  (x, lengths, weights) => {
    const [articles, steps] = dimensionsOf(x);
    const tokenOf = new Int32Array(2 * steps * articles);
    const rowOf = new Int32Array(tokenOf.length);
    lengths.forEach((length, article) => {
      for (let step = 0; step < steps; step++) {
        [step, step < length ? length - 1 - step : step].forEach((place, direction) => {
          const [row, token] = [(direction * steps + step) * articles + article, article * steps + place];
          tokenOf[row] = token;
          rowOf[2 * token + direction] = row;
        });
      }
    });
    const states = scan(tf.reshape(lookup(asRows(x), tokenOf), [2, steps, articles, -1]), weights);
    const byToken = tf.reshape(lookup(asRows(states), rowOf), [articles, steps, -1]);
    return tf.mul(byToken, tf.expandDims(tokenMask(lengths, steps, 1, 0), -1));
  };
