import * as tf from '@tensorflow/tfjs';
import { seededRandom, type Random } from '../../../../shared/random';
import { STREAM } from '../../../ml/learn/streams';

const OFFSETS = 2 ** 20;

/**
 * Dropout masks cut at random offsets from one long mask that stays on the device.
 * Drawing a million numbers afresh for each step would cost as much as the layer that they thin.
 */
export class DropoutMasks {
  private pool: tf.Tensor | undefined;
  private readonly draw: Random;

  constructor(
    private readonly rate: number,
    seed: number,
  ) {
    this.draw = seededRandom(seed, STREAM.dropout);
  }

  mask(shape: number[], random: Random): tf.Tensor {
    const size = tf.util.sizeFromShape(shape);
    const old = this.pool;
    if (!old || old.size < size + OFFSETS) {
      // The pool only grows at its end, so masks do not depend on when it grew.
      const more = new Float32Array(2 * size + OFFSETS - (old?.size ?? 0));
      for (let i = 0; i < more.length; i++) if (this.draw() >= this.rate) more[i] = 1 / (1 - this.rate);
      this.pool = tf.keep(old ? tf.concat([old, tf.tensor(more)]) : tf.tensor(more));
      old?.dispose();
    }
    return tf.reshape(tf.slice(this.pool!, Math.floor(random() * OFFSETS), size), shape);
  }

  dispose(): void {
    this.pool?.dispose();
  }
}
