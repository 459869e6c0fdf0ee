import * as tf from '@tensorflow/tfjs';
import { seededRandom, type Random } from '../../../shared/random';
import { STREAM } from './streams';

const OFFSETS = 2 ** 20;

/**
 * Dropout masks cut at random offsets from one long mask that stays on the device.
 * Drawing a million numbers afresh for each step would cost as much as the layer that they thin.
 */
export class DropoutMasks {
  private pool: tf.Tensor | undefined;

  constructor(
    private readonly rate: number,
    private readonly seed: number,
  ) {}

  mask(shape: number[], random: Random): tf.Tensor {
    const size = tf.util.sizeFromShape(shape);
    if (!this.pool || this.pool.size < size + OFFSETS) {
      // A longer pool starts with the same values, so masks do not depend on when it grew.
      const draw = seededRandom(this.seed, STREAM.dropout);
      const values = new Float32Array(2 * size + OFFSETS).map(() => (draw() < this.rate ? 0 : 1 / (1 - this.rate)));
      this.dispose();
      this.pool = tf.keep(tf.tensor(values));
    }
    return tf.reshape(tf.slice(this.pool, Math.floor(random() * OFFSETS), size), shape);
  }

  dispose(): void {
    this.pool?.dispose();
  }
}
