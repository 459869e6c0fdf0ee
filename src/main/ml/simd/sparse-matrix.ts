import { upload } from './arena';
import { newMatrices, type Matrices } from './matrix';
import { runTasks } from './pool';

const ROWS_A_TASK = 64;

export interface SparseMatrix {
  /** Row by row, pairs of a column's number and its weight's bits. */
  edges: Int32Array;
  /** [rows + 1], counted in pairs. */
  starts: Int32Array;
}

/** From its entries, in any order. */
export function sparseMatrix(
  rowCount: number,
  rows: ArrayLike<number>,
  columns: ArrayLike<number>,
  values: ArrayLike<number>,
): SparseMatrix {
  const starts = new Int32Array(rowCount + 1);
  for (let i = 0; i < rows.length; i++) starts[rows[i]! + 1]!++;
  for (let row = 0; row < rowCount; row++) starts[row + 1]! += starts[row]!;
  const [edges, next] = [new Int32Array(2 * rows.length), starts.slice()];
  const weights = new Float32Array(edges.buffer);
  for (let i = 0; i < rows.length; i++) {
    const place = 2 * next[rows[i]!]!++;
    edges[place] = columns[i]!;
    weights[place + 1] = values[i]!;
  }
  return { edges, starts };
}

/** a · b for each of the matrices b. */
export function multiplySparse({ edges, starts }: SparseMatrix, b: Matrices): Matrices {
  const out = newMatrices(starts.length - 1, b.columns, b.count);
  const args = [upload(edges), upload(starts), out.rows, b.rows, b.columns, b.pointer, out.pointer];
  runTasks('sparseMultiplyTask', b.count * Math.ceil(out.rows / ROWS_A_TASK), [ROWS_A_TASK, ...args]);
  return out;
}
