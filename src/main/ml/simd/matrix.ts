import { allocate, floatsAt } from './arena';
import { runTasks } from './pool';

// The first two mirror kernels/pack.ts.
const PANEL = 8;
const STRETCH = 160;
const ROWS_A_TASK = 20;
/** Work is cut into at least about this many tasks, so that every core gets some. */
const TASKS = 16;

export const roundedUp = (count: number, multiple: number) => Math.ceil(count / multiple) * multiple;

/** `count` matrices, one after another in the kernels' memory. */
export interface Matrices {
  pointer: number;
  count: number;
  rows: number;
  columns: number;
  /** Whether each is stored as [columns, rows]. */
  transposed?: boolean;
}

export const matricesAt = (pointer: number, rows: number, columns: number, count = 1): Matrices => ({
  pointer,
  count,
  rows,
  columns,
});

export const newMatrices = (rows: number, columns: number, count = 1) =>
  matricesAt(allocate(count * rows * columns), rows, columns, count);

export const valuesAt = (m: Matrices) => floatsAt(m.pointer, m.count * m.rows * m.columns);

export const transposed = (m: Matrices): Matrices => ({
  ...m,
  rows: m.columns,
  columns: m.rows,
  transposed: !m.transposed,
});

const stridesOf = (m: Matrices) => (m.transposed ? [1, m.rows] : [m.columns, 1]);

export interface Packed extends Matrices {
  /** Floats from one packed matrix to the next. */
  step: number;
}

export const packedSize = (rows: number, columns: number) => rows * roundedUp(columns, PANEL);

/** Rearranges matrices to be the right-hand side of products. */
export function pack(m: Matrices): Packed {
  const step = packedSize(m.rows, m.columns);
  const pointer = allocate(m.count * step);
  runTasks('packTask', m.count * Math.ceil(m.rows / STRETCH), [m.pointer, pointer, m.rows, m.columns, ...stridesOf(m)]);
  return { ...m, pointer, step };
}

/** a · b, where a single matrix on either side is shared by all on the other. */
export function multiply(a: Matrices, b: Packed): Matrices {
  const out = newMatrices(a.rows, b.columns, Math.max(a.count, b.count));
  const left = [a.pointer, a.count > 1 ? a.rows * a.columns : 0, ...stridesOf(a)];
  const right = [b.pointer, b.count > 1 ? b.step : 0];
  const band = Math.min(ROWS_A_TASK, roundedUp((out.count * a.rows) / TASKS, 4));
  const sizes = [a.rows, a.columns, b.columns];
  runTasks('multiplyTask', out.count * Math.ceil(a.rows / band), [band, ...left, ...right, out.pointer, ...sizes]);
  return out;
}

/** The sum of a matrix's rows, as a view of the kernels' memory. */
export function sumOfRows(pointer: number, rows: number, columns: number): Float32Array {
  const [sums, band] = [allocate(columns), roundedUp(columns / TASKS, 64)];
  runTasks('sumRowsTask', Math.ceil(columns / band), [band, pointer, rows, columns, sums]);
  return floatsAt(sums, columns);
}
