// Tables with a vector in each row, in plain arrays.
import type { StoredArray } from '../../kinds/kind';

export type Table = StoredArray;

/** Of every word's and label's starting vector. */
export const VECTOR_LENGTH = 6;

export const rowOf = ({ shape: [, width = 0], values }: Table, row: number) =>
  values.subarray(row * width, (row + 1) * width) as Float32Array;

export function stacked(vectors: ArrayLike<number>[]): Table {
  const width = vectors[0]!.length;
  const values = new Float32Array(vectors.length * width);
  vectors.forEach((vector, row) => values.set(vector, row * width));
  return { shape: [vectors.length, width], values };
}

export function addScaled(sum: Float32Array, vector: Float32Array, factor: number): void {
  for (let i = 0; i < vector.length; i++) sum[i]! += factor * vector[i]!;
}

/** Zero for no rows. */
export function meanOfRows(table: Table, rows: number[]): Float32Array {
  const mean = new Float32Array(table.shape[1]!);
  for (const row of rows) addScaled(mean, rowOf(table, row), 1 / rows.length);
  return mean;
}

export function sumOf(values: Iterable<number>): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum;
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

export function atLength(vector: Float32Array, length = VECTOR_LENGTH): Float32Array {
  const scale = length / (Math.sqrt(dot(vector, vector)) || 1);
  return vector.map((value) => value * scale);
}
