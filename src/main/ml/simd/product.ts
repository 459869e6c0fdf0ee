import { scratch, upload } from './arena';
import { matricesAt, multiply, pack, transposed, valuesAt } from './matrix';

/** Each row of `left` times each row of `right`, as [left's rows, right's rows]. */
export function dotProducts(left: Float32Array, right: Float32Array, width: number): Float32Array {
  if (left.length === 0 || right.length === 0) return new Float32Array();
  const matrix = (values: Float32Array) => matricesAt(upload(values), values.length / width, width);
  return scratch(() => valuesAt(multiply(matrix(left), pack(transposed(matrix(right))))).slice());
}

export function joinRows(rows: Float32Array[]): Float32Array {
  const joined = new Float32Array(rows.length * (rows[0]?.length ?? 0));
  rows.forEach((row, i) => joined.set(row, i * row.length));
  return joined;
}
