import { at } from './lanes';

// A right-hand matrix is first packed into panels of 8 columns, so that a product's inner loop reads it in order.
export const PANEL = 8;
// Long sums go in stretches, so that the stretch of every panel stays in cache.
export const STRETCH = 160;

function transposeFour(to: usize, toStride: i32, from: usize, fromStride: i32): void {
  const a = v128.load(from);
  const b = v128.load(at(from, fromStride));
  const c = v128.load(at(from, 2 * fromStride));
  const d = v128.load(at(from, 3 * fromStride));
  const lowAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const highAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const lowCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const highCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  v128.store(to, v128.shuffle<f64>(lowAB, lowCD, 0, 2));
  v128.store(at(to, toStride), v128.shuffle<f64>(lowAB, lowCD, 1, 3));
  v128.store(at(to, 2 * toStride), v128.shuffle<f64>(highAB, highCD, 0, 2));
  v128.store(at(to, 3 * toStride), v128.shuffle<f64>(highAB, highCD, 1, 3));
}

/** Lays four lines side by side, with zeros for those past `lines`. Item k of line n is at k * kStride + n * nStride. */
export function packFour(
  to: usize,
  toStride: i32,
  from: usize,
  length: i32,
  lines: i32,
  kStride: i32,
  nStride: i32,
): void {
  let k = 0;
  if (lines >= 4 && nStride === 1)
    for (; k < length; k++) v128.store(at(to, k * toStride), v128.load(at(from, k * kStride)));
  if (lines >= 4 && kStride === 1)
    for (; k + 4 <= length; k += 4) inline.always(transposeFour(at(to, k * toStride), toStride, at(from, k), nStride));
  for (; k < length; k++) {
    v128.store(at(to, k * toStride), f32x4.splat(0));
    for (let n = 0; n < min(4, lines); n++)
      store<f32>(at(to, k * toStride + n), load<f32>(at(from, k * kStride + n * nStride)));
  }
}

/** One task packs one stretch of one matrix. Element (k, n) of a source is at k * kStride + n * nStride. */
export function packTask(
  task: i32,
  source: usize,
  packed: usize,
  depth: i32,
  columns: i32,
  kStride: i32,
  nStride: i32,
): void {
  const stretches = (depth + STRETCH - 1) / STRETCH;
  const matrix = task / stretches;
  const first = (task % stretches) * STRETCH;
  const length = min(STRETCH, depth - first);
  const padded = (columns + PANEL - 1) & -PANEL;
  const from = at(source, matrix * depth * columns + first * kStride);
  const to = at(packed, (matrix * depth + first) * padded);
  for (let n = 0; n < padded; n += 4) {
    const half = at(to, (n & -PANEL) * length + (n & 4));
    packFour(half, PANEL, at(from, n * nStride), length, columns - n, kStride, nStride);
  }
}

/** Packs a whole matrix on this thread. */
export function packInto(source: usize, packed: usize, depth: i32, columns: i32, kStride: i32, nStride: i32): void {
  for (let stretch = 0; stretch * STRETCH < depth; stretch++)
    packTask(stretch, source, packed, depth, columns, kStride, nStride);
}
