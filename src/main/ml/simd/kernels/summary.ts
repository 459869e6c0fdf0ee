import { at, exp, multiplyAdd } from './lanes';
import { multiplyInto, packTask, STRETCH } from './matrix';

/** One task takes one article. Each token's row holds its attention scores, its votes, and its narrow state. */
export function summaryTask(
  task: i32,
  lengths: usize,
  steps: i32,
  labels: i32,
  width: i32,
  allRows: usize, // [articles, steps, 2 lanes + width], overwritten
  votes: usize, // [articles, labels]
  allNodes: usize, // [articles, labels, width]
  scratch: usize,
  room: i32,
): void {
  const lanes = (labels + 3) & -4;
  const stride = 2 * lanes + width;
  const length = load<i32>(at(lengths, task));
  const rows = at(allRows, task * steps * stride);
  const tops = at(scratch, task * room);
  const sums = at(tops, lanes);
  const tally = at(sums, lanes);
  const packed = at(tally, lanes);
  const bytes = at(0, lanes);

  memory.copy(tops, rows, bytes);
  memory.fill(sums, 0, 2 * bytes);
  for (let token = 1; token < length; token++) {
    const row = at(rows, token * stride);
    for (let j: usize = 0; j < bytes; j += 16)
      v128.store(tops + j, f32x4.pmax(v128.load(tops + j), v128.load(row + j)));
  }
  for (let token = 0; token < length; token++) {
    const row = at(rows, token * stride);
    for (let j: usize = 0; j < bytes; j += 16) {
      const weight = inline.always(exp(f32x4.sub(v128.load(row + j), v128.load(tops + j))));
      v128.store(row + j, weight);
      v128.store(sums + j, f32x4.add(v128.load(sums + j), weight));
      v128.store(tally + j, multiplyAdd(weight, v128.load(row + bytes + j), v128.load(tally + j)));
    }
  }

  const nodes = at(allNodes, task * labels * width);
  for (let stretch = 0; stretch * STRETCH < length; stretch++)
    packTask(stretch, rows + 2 * bytes, packed, length, width, stride, 1);
  memory.fill(nodes, 0, at(0, labels * width));
  multiplyInto(rows, 1, stride, packed, nodes, labels, length, width);
  for (let label = 0; label < labels; label++) {
    const share: f32 = 1 / load<f32>(at(sums, label));
    store<f32>(at(votes, task * labels + label), share * load<f32>(at(tally, label)));
    for (let i = label * width; i < (label + 1) * width; i++) store<f32>(at(nodes, i), share * load<f32>(at(nodes, i)));
  }
}
