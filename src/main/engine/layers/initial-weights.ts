import type { Random } from '../../../shared/random';
import type { StoredArray } from '../models/kind';

export const filled = (shape: number[], draw = () => 0): StoredArray => ({
  shape,
  values: Float32Array.from({ length: shape.reduce((a, b) => a * b, 1) }, draw),
});

/** Uniform within ±1/√fanIn. */
export const uniform = (shape: number[], fanIn: number, random: Random) =>
  filled(shape, () => (2 * random() - 1) / Math.sqrt(fanIn));
