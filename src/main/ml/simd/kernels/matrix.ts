import { at, multiplyAdd } from './lanes';

// A right-hand matrix is first packed into panels of 8 columns, so that the inner loop reads it in order.
const PANEL = 8;
// Long sums go in stretches, so that the stretch of every panel stays in cache.
export const STRETCH = 160;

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
  let to = at(packed, (matrix * depth + first) * padded);
  for (let n = 0; n < columns; n += PANEL) {
    for (let k = first; k < first + length; k++, to += 32) {
      const from = at(source, matrix * depth * columns + k * kStride + n * nStride);
      if (nStride === 1 && n + PANEL <= columns) {
        v128.store(to, v128.load(from));
        v128.store(to, v128.load(from, 16), 16);
      } else {
        for (let j = 0; j < PANEL; j++) store<f32>(at(to, j), n + j < columns ? load<f32>(at(from, j * nStride)) : 0);
      }
    }
  }
}

/** This thread's room for 4 rows of a stretch, and for one tile. */
let own: usize = 0;

export function setOwnMemory(pointer: usize): void {
  own = pointer;
}

/** out[4, 8] += a[length, 4]ᵀ · panel[length, 8], with all the sums in registers. */
function tile(a: usize, panel: usize, length: i32, out: usize, outStride: i32): void {
  const out1 = at(out, outStride);
  const out2 = at(out1, outStride);
  const out3 = at(out2, outStride);
  let low0 = v128.load(out);
  let high0 = v128.load(out, 16);
  let low1 = v128.load(out1);
  let high1 = v128.load(out1, 16);
  let low2 = v128.load(out2);
  let high2 = v128.load(out2, 16);
  let low3 = v128.load(out3);
  let high3 = v128.load(out3, 16);
  const end = at(panel, length * PANEL);
  do {
    const low = v128.load(panel);
    const high = v128.load(panel, 16);
    let factor = v128.load32_splat(a);
    low0 = multiplyAdd(factor, low, low0);
    high0 = multiplyAdd(factor, high, high0);
    factor = v128.load32_splat(a, 4);
    low1 = multiplyAdd(factor, low, low1);
    high1 = multiplyAdd(factor, high, high1);
    factor = v128.load32_splat(a, 8);
    low2 = multiplyAdd(factor, low, low2);
    high2 = multiplyAdd(factor, high, high2);
    factor = v128.load32_splat(a, 12);
    low3 = multiplyAdd(factor, low, low3);
    high3 = multiplyAdd(factor, high, high3);
    a += 16;
    panel += 32;
  } while (panel < end);
  v128.store(out, low0);
  v128.store(out, high0, 16);
  v128.store(out1, low1);
  v128.store(out1, high1, 16);
  v128.store(out2, low2);
  v128.store(out2, high2, 16);
  v128.store(out3, low3);
  v128.store(out3, high3, 16);
}

function copyCorner(to: usize, toStride: i32, from: usize, fromStride: i32, rows: i32, columns: i32): void {
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) store<f32>(at(to, i * toStride + j), load<f32>(at(from, i * fromStride + j)));
  }
}

/** out[rows, columns] += a[rows, depth] · packed[depth, columns] */
export function multiplyInto(
  a: usize,
  rowStride: i32,
  kStride: i32,
  packed: usize,
  out: usize,
  rows: i32,
  depth: i32,
  columns: i32,
): void {
  const edge = at(own, 4 * STRETCH);
  for (let k = 0; k < depth; k += STRETCH) {
    const length = min(STRETCH, depth - k);
    const stretch = at(packed, k * ((columns + PANEL - 1) & -PANEL));
    for (let i = 0; i < rows; i += 4) {
      const height = min(4, rows - i);
      // Rows past the edge repeat the last one, and are not stored.
      const second = min(1, height - 1) * rowStride;
      const third = min(2, height - 1) * rowStride;
      const fourth = (height - 1) * rowStride;
      for (let j = 0; j < length; j++) {
        const from = at(a, i * rowStride + (k + j) * kStride);
        v128.store(
          at(own, 4 * j),
          f32x4(load<f32>(from), load<f32>(at(from, second)), load<f32>(at(from, third)), load<f32>(at(from, fourth))),
        );
      }
      for (let n = 0; n < columns; n += PANEL) {
        const to = at(out, i * columns + n);
        const width = min(PANEL, columns - n);
        const whole = height === 4 && width === PANEL;
        if (!whole) copyCorner(edge, PANEL, to, columns, height, width);
        tile(own, at(stretch, n * length), length, whole ? to : edge, whole ? columns : PANEL);
        if (!whole) copyCorner(to, columns, edge, PANEL, height, width);
      }
    }
  }
}

/** One task writes `band` rows of one product. A step of 0 shares that operand between all the products. */
export function multiplyTask(
  task: i32,
  band: i32,
  a: usize,
  aStep: i32,
  rowStride: i32,
  kStride: i32,
  packed: usize,
  packedStep: i32,
  out: usize,
  rows: i32,
  depth: i32,
  columns: i32,
): void {
  const bands = (rows + band - 1) / band;
  const matrix = task / bands;
  const first = (task % bands) * band;
  const from = at(a, matrix * aStep + first * rowStride);
  const to = at(out, (matrix * rows + first) * columns);
  const height = min(band, rows - first);
  memory.fill(to, 0, at(0, height * columns));
  multiplyInto(from, rowStride, kStride, at(packed, matrix * packedStep), to, height, depth, columns);
}
