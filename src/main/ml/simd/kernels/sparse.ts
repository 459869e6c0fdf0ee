import { at, loadSome, multiplyAdd, storeSome } from './lanes';

/** out = Σ weight · rows[number], over the pairs of a number and a weight from `edges` to `end`. */
export function weighRows(out: usize, rows: usize, edges: usize, end: usize, width: i32): void {
  let column = 0;
  // Eight sums at once keep the processor busy while each waits for its last step.
  for (; column + 32 <= width; column += 32) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let e = a;
    let f = a;
    let g = a;
    let h = a;
    for (let edge = edges; edge < end; edge += 8) {
      const row = at(rows, load<i32>(edge) * width + column);
      const weight = v128.load32_splat(edge, 4);
      a = multiplyAdd(weight, v128.load(row), a);
      b = multiplyAdd(weight, v128.load(row, 16), b);
      c = multiplyAdd(weight, v128.load(row, 32), c);
      d = multiplyAdd(weight, v128.load(row, 48), d);
      e = multiplyAdd(weight, v128.load(row, 64), e);
      f = multiplyAdd(weight, v128.load(row, 80), f);
      g = multiplyAdd(weight, v128.load(row, 96), g);
      h = multiplyAdd(weight, v128.load(row, 112), h);
    }
    const to = at(out, column);
    v128.store(to, a);
    v128.store(to, b, 16);
    v128.store(to, c, 32);
    v128.store(to, d, 48);
    v128.store(to, e, 64);
    v128.store(to, f, 80);
    v128.store(to, g, 96);
    v128.store(to, h, 112);
  }
  for (; column < width; column += 4) {
    let sum = f32x4.splat(0);
    for (let edge = edges; edge < end; edge += 8) {
      const lanes = inline.always(loadSome(at(rows, load<i32>(edge) * width + column), width - column));
      sum = multiplyAdd(v128.load32_splat(edge, 4), lanes, sum);
    }
    storeSome(at(out, column), width - column, sum);
  }
}

/** A sparse matrix [rows, depth] times each of some dense ones [depth, width]. One task writes `band` rows of one. */
export function sparseMultiplyTask(
  task: i32,
  band: i32,
  edges: usize, // pairs of a column's number and its weight
  starts: usize, // [rows + 1], counted in pairs
  rows: i32,
  depth: i32,
  width: i32,
  dense: usize,
  out: usize,
): void {
  const bands = (rows + band - 1) / band;
  const matrix = task / bands;
  const first = (task % bands) * band;
  for (let row = first; row < min(first + band, rows); row++) {
    const from = at(edges, 2 * load<i32>(at(starts, row)));
    const end = at(edges, 2 * load<i32>(at(starts, row + 1)));
    weighRows(at(out, (matrix * rows + row) * width), at(dense, matrix * depth * width), from, end, width);
  }
}
