import { allocate, floatsAt } from './arena';
import { runTasks } from './pool';

// The first two mirror kernels/matrix.ts.
const PANEL = 8;
const STRETCH = 160;
const ROWS_A_TASK = 20;

/** `count` matrices, one after another in the kernels' memory. */
export interface Matrices {
  pointer: number;
  count: number;
  rows: number;
  columns: number;
  /** Whether each is stored as [columns, rows]. */
  transposed?: boolean;
}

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

/** Rearranges matrices to be the right-hand side of products. */
export function pack(m: Matrices): Packed {
  const step = m.rows * Math.ceil(m.columns / PANEL) * PANEL;
  const pointer = allocate(m.count * step);
  runTasks('packTask', m.count * Math.ceil(m.rows / STRETCH), [m.pointer, pointer, m.rows, m.columns, ...stridesOf(m)]);
  return { ...m, pointer, step };
}

/** a · b, where a single matrix on either side is shared by all on the other. A view of the kernels' memory. */
export function multiply(a: Matrices, b: Packed): Float32Array {
  const count = Math.max(a.count, b.count);
  const size = count * a.rows * b.columns;
  const out = allocate(size);
  const left = [a.pointer, a.count > 1 ? a.rows * a.columns : 0, ...stridesOf(a)];
  const right = [b.pointer, b.count > 1 ? b.step : 0];
  const tasks = count * Math.ceil(a.rows / ROWS_A_TASK);
  runTasks('multiplyTask', tasks, [ROWS_A_TASK, ...left, ...right, out, a.rows, a.columns, b.columns]);
  return floatsAt(out, size);
}
