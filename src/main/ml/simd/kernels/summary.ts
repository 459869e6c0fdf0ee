// One task takes one article. A token's row holds its attention scores, its narrow state and its votes, if any.
// Labels are padded to `lanes`, a multiple of 4.
import { at, exp, flushTiny, multiplyAdd } from './lanes';
import { multiplyInto } from './matrix';
import { packFour, packInto } from './pack';
import { clear, copy } from './rows';

/** Takes each column of scores to its softmax, in place. `room` is two rows. */
function softmaxOverTokens(rows: usize, stride: i32, length: i32, lanes: i32, room: usize): void {
  const bytes = at(0, lanes);
  const sums = room + bytes;
  copy(room, rows, lanes);
  clear(sums, lanes);
  for (let token = 1; token < length; token++) {
    const row = at(rows, token * stride);
    for (let j: usize = 0; j < bytes; j += 16)
      v128.store(room + j, f32x4.pmax(v128.load(room + j), v128.load(row + j)));
  }
  for (let token = 0; token < length; token++) {
    const row = at(rows, token * stride);
    for (let j: usize = 0; j < bytes; j += 16) {
      const weight = inline.always(exp(f32x4.sub(v128.load(row + j), v128.load(room + j))));
      v128.store(row + j, weight);
      v128.store(sums + j, f32x4.add(v128.load(sums + j), weight));
    }
  }
  for (let j: usize = 0; j < bytes; j += 16) v128.store(sums + j, f32x4.div(f32x4.splat(1), v128.load(sums + j)));
  for (let token = 0; token < length; token++) {
    const row = at(rows, token * stride);
    for (let j: usize = 0; j < bytes; j += 16) v128.store(row + j, f32x4.mul(v128.load(row + j), v128.load(sums + j)));
  }
}

export function summaryTask(
  article: i32,
  lengths: usize,
  steps: i32,
  labels: i32,
  width: i32,
  allRows: usize, // [articles, steps, stride]; the scores become weights
  stride: i32,
  dropout: usize, // [articles, labels, steps], or 0
  allApplied: usize, // the weights after dropout: [articles, steps, appliedStride]. Without dropout, `allRows`.
  appliedStride: i32,
  votes: usize, // [articles, labels], or 0
  nodes: usize, // [articles, labels, width]
  scratch: usize,
  room: i32,
): void {
  const lanes = (labels + 3) & -4;
  const bytes = at(0, lanes);
  const length = load<i32>(at(lengths, article));
  const rows = at(allRows, article * steps * stride);
  const applied = at(allApplied, article * steps * appliedStride);
  const own = at(scratch, article * room);

  softmaxOverTokens(rows, stride, length, lanes, own);
  if (dropout) {
    for (let j = 0; j < labels; j += 4)
      packFour(at(applied, j), lanes, at(dropout, (article * labels + j) * steps), length, labels - j, 1, steps);
  }
  clear(own, lanes);
  for (let token = 0; token < length; token++) {
    const row = at(rows, token * stride);
    const kept = at(applied, token * appliedStride);
    const tokenVotes = at(row, lanes + width);
    for (let j: usize = 0; j < bytes; j += 16) {
      if (dropout) v128.store(kept + j, f32x4.mul(v128.load(kept + j), v128.load(row + j)));
      if (votes) v128.store(own + j, multiplyAdd(v128.load(kept + j), v128.load(tokenVotes + j), v128.load(own + j)));
    }
  }
  if (votes) copy(at(votes, article * labels), own, labels);

  packInto(rows + bytes, own, length, width, stride, 1);
  multiplyInto(applied, 1, appliedStride, own, at(nodes, article * labels * width), width, labels, length, width);
}

/** The gradient of each token's row, in which only the votes of the `voters` have columns. */
export function summaryGradientTask(
  article: i32,
  lengths: usize,
  steps: i32,
  labels: i32,
  width: i32,
  allRows: usize,
  stride: i32,
  allApplied: usize,
  appliedStride: i32,
  dVotes: usize,
  allDNodes: usize,
  voters: usize, // the labels whose vote has a gradient in some article
  voterCount: i32,
  allDRows: usize, // [articles, steps, lanes + width + voterCount]
  scratch: usize,
  room: i32,
): void {
  const lanes = (labels + 3) & -4;
  const dStride = lanes + width + voterCount;
  const bytes = at(0, lanes);
  const length = load<i32>(at(lengths, article));
  const rows = at(allRows, article * steps * stride);
  const applied = at(allApplied, article * steps * appliedStride);
  const dRows = at(allDRows, article * steps * dStride);
  const dNodes = at(allDNodes, article * labels * width);
  const dVote = at(scratch, article * room);
  const means = dVote + bytes;
  const packed = means + bytes;

  clear(dRows, steps * dStride);
  packInto(dNodes, packed, labels, width, width, 1);
  multiplyInto(applied, appliedStride, 1, packed, dRows + bytes, dStride, length, labels, width);
  packInto(dNodes, packed, width, labels, 1, width);
  multiplyInto(rows + bytes, stride, 1, packed, dRows, dStride, length, width, labels);

  clear(dVote, 2 * lanes);
  if (voterCount > 0) copy(dVote, at(dVotes, article * labels), labels);
  for (let token = 0; token < length; token++) {
    const tokenVotes = at(rows, token * stride + lanes + width);
    const kept = at(applied, token * appliedStride);
    const dRow = at(dRows, token * dStride);
    for (let j: usize = 0; j < bytes; j += 16) {
      let dKept = v128.load(dRow + j);
      if (voterCount > 0) dKept = multiplyAdd(v128.load(tokenVotes + j), v128.load(dVote + j), dKept);
      const weighted = f32x4.mul(v128.load(kept + j), dKept);
      v128.store(dRow + j, weighted);
      v128.store(means + j, f32x4.add(v128.load(means + j), weighted));
    }
    for (let i = 0; i < voterCount; i++) {
      const label = load<i32>(at(voters, i));
      store<f32>(at(dRow, lanes + width + i), load<f32>(at(kept, label)) * load<f32>(at(dVote, label)));
    }
  }
  for (let token = 0; token < length; token++) {
    const row = at(rows, token * stride);
    const dRow = at(dRows, token * dStride);
    for (let j: usize = 0; j < bytes; j += 16) {
      const dScore = f32x4.sub(v128.load(dRow + j), f32x4.mul(v128.load(row + j), v128.load(means + j)));
      v128.store(dRow + j, inline.always(flushTiny(dScore)));
    }
  }
}
