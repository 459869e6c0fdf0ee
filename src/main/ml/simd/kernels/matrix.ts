import { at, multiplyAdd } from './lanes';
import { addScaled, copy } from './rows';
import { packFour, PANEL, STRETCH } from './pack';

/** This thread's room for 4 rows of a stretch and for one tile, and then a panel's width of zeros. */
let own: usize = 0;

export function setOwnMemory(pointer: usize): void {
  own = pointer;
}

/** out[4, 8] = start[4, 8] + a[length, 4]ᵀ · panel[length, 8], with all the sums in registers. */
function tile(a: usize, panel: usize, length: i32, start: usize, startStride: i32, out: usize, outStride: i32): void {
  let low0 = v128.load(start);
  let high0 = v128.load(start, 16);
  let low1 = v128.load(at(start, startStride));
  let high1 = v128.load(at(start, startStride), 16);
  let low2 = v128.load(at(start, 2 * startStride));
  let high2 = v128.load(at(start, 2 * startStride), 16);
  let low3 = v128.load(at(start, 3 * startStride));
  let high3 = v128.load(at(start, 3 * startStride), 16);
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
  v128.store(at(out, outStride), low1);
  v128.store(at(out, outStride), high1, 16);
  v128.store(at(out, 2 * outStride), low2);
  v128.store(at(out, 2 * outStride), high2, 16);
  v128.store(at(out, 3 * outStride), low3);
  v128.store(at(out, 3 * outStride), high3, 16);
}

function copyCorner(to: usize, toStride: i32, from: usize, fromStride: i32, rows: i32, columns: i32): void {
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) store<f32>(at(to, i * toStride + j), load<f32>(at(from, i * fromStride + j)));
  }
}

/** Writes a[rows, depth] · packed[depth, columns] to `out`, or adds it to what is there. */
export function multiplyInto(
  a: usize,
  rowStride: i32,
  kStride: i32,
  packed: usize,
  out: usize,
  outStride: i32,
  rows: i32,
  depth: i32,
  columns: i32,
  adds: bool = false,
): void {
  const edge = at(own, 4 * STRETCH);
  const zeros = at(edge, 4 * PANEL);
  for (let k = 0; k < depth; k += STRETCH) {
    const length = min(STRETCH, depth - k);
    const stretch = at(packed, k * ((columns + PANEL - 1) & -PANEL));
    const goesOn = adds || k > 0;
    for (let i = 0; i < rows; i += 4) {
      const height = min(4, rows - i);
      packFour(own, 4, at(a, i * rowStride + k * kStride), length, height, kStride, rowStride);
      for (let n = 0; n < columns; n += PANEL) {
        const corner = at(out, i * outStride + n);
        const width = min(PANEL, columns - n);
        const whole = height === 4 && width === PANEL;
        const to = whole ? corner : edge;
        const stride = whole ? outStride : PANEL;
        if (!whole && goesOn) copyCorner(edge, PANEL, corner, outStride, height, width);
        tile(own, at(stretch, n * length), length, goesOn ? to : zeros, goesOn ? stride : 0, to, stride);
        if (!whole) copyCorner(corner, outStride, edge, PANEL, height, width);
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
  multiplyInto(from, rowStride, kStride, at(packed, matrix * packedStep), to, columns, height, depth, columns);
}

/** One task sums `band` columns. */
export function sumRowsTask(task: i32, band: i32, matrix: usize, rows: i32, columns: i32, sums: usize): void {
  const first = task * band;
  const count = min(band, columns - first);
  copy(at(sums, first), at(matrix, first), count);
  for (let row = 1; row < rows; row++) addScaled(at(sums, first), at(matrix, row * columns + first), 1, count);
}
