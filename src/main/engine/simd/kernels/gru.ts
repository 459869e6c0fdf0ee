import { at, flushTiny, multiplyAdd, oneMinus, sigmoid, tanh } from './lanes';
import { multiplyInto } from './matrix';

// One task takes 4 articles through every step of one direction, so tasks never wait for each other.
// Tokens lie end to end with no padding: article i has those from starts[i] up to starts[i + 1].
// Rows are walked 4 lanes at a time, and the last 4 overlap the rest when the width does not divide.
const GROUP = 4;

function startOf(starts: usize, article: i32): i32 {
  return load<i32>(at(starts, article));
}

function longest(starts: usize, articles: i32): i32 {
  let steps = 0;
  for (let i = 0; i < articles; i++) steps = max(steps, startOf(starts, i + 1) - startOf(starts, i));
  return steps;
}

/** The token that an article reads at this step, or -1 once it has ended. */
function tokenAt(starts: usize, article: i32, direction: i32, step: i32): i32 {
  const start = startOf(starts, article);
  const end = startOf(starts, article + 1);
  if (start + step >= end) return -1;
  return direction === 0 ? start + step : end - 1 - step;
}

/** Writes the next state, and keeps r, u, n and the state's share of n for the gradient. */
export function gatesForward(
  fromInput: usize,
  fromState: usize,
  bias: usize,
  previous: usize,
  kept: usize,
  next: usize,
  width: i32,
): void {
  const gate = at(0, width);
  // Two short loops, because the processor can then overlap their rounds. r and u lie side by side.
  for (let column = 0; column < 2 * width; column += 4) {
    const j = at(0, min(column, 2 * width - 4));
    const sum = f32x4.add(f32x4.add(v128.load(fromInput + j), v128.load(fromState + j)), v128.load(bias + j));
    v128.store(kept + j, inline.always(sigmoid(sum)));
  }
  for (let column = 0; column < width; column += 4) {
    const j = at(0, min(column, width - 4));
    const share = f32x4.add(v128.load(fromState + 2 * gate + j), v128.load(bias + 3 * gate + j));
    const own = f32x4.add(v128.load(fromInput + 2 * gate + j), v128.load(bias + 2 * gate + j));
    const n = inline.always(tanh(multiplyAdd(v128.load(kept + j), share, own)));
    v128.store(next + j, multiplyAdd(v128.load(kept + gate + j), f32x4.sub(v128.load(previous + j), n), n));
    v128.store(kept + 2 * gate + j, n);
    v128.store(kept + 3 * gate + j, share);
  }
}

export function gruForwardTask(
  task: i32,
  allStarts: usize,
  articleCount: i32,
  width: i32,
  fromInput: usize, // [2, inputs, 3 width]
  inputs: i32,
  inputOfToken: usize,
  packedWeights: usize, // [2, width, 3 width], packed
  packedStep: i32,
  biases: usize, // [2, 4 width]
  keeps: bool, // If not, the next two hold one row a task.
  previous: usize, // [2, tokens, width]
  kept: usize, // [2, tokens, 4 width]
  states: usize, // [articles, paddedSteps, 2 width]
  paddedSteps: i32,
  scratch: usize, // [tasks, 16 width], zeroed
): void {
  const direction = task & 1;
  const starts = at(allStarts, (task >> 1) * GROUP);
  const articles = min(GROUP, articleCount - (task >> 1) * GROUP);
  const firstRow = direction * startOf(allStarts, articleCount);
  const state = at(scratch, task * 16 * width);
  const fromState = at(state, GROUP * width);
  const bias = at(biases, direction * 4 * width);

  for (let step = 0, steps = longest(starts, articles); step < steps; step++) {
    memory.fill(fromState, 0, at(0, GROUP * 3 * width));
    multiplyInto(state, width, 1, at(packedWeights, direction * packedStep), fromState, articles, width, 3 * width);
    for (let i = 0; i < articles; i++) {
      const token = tokenAt(starts, i, direction, step);
      if (token < 0) continue;
      const row = (keeps ? firstRow + token : task) * width;
      const place = ((task >> 1) * GROUP + i) * paddedSteps + token - startOf(starts, i);
      const next = at(states, (place * 2 + direction) * width);
      memory.copy(at(previous, row), at(state, i * width), at(0, width));
      gatesForward(
        at(fromInput, (direction * inputs + load<i32>(at(inputOfToken, token))) * 3 * width),
        at(fromState, i * 3 * width),
        bias,
        at(previous, row),
        at(kept, 4 * row),
        next,
        width,
      );
      memory.copy(at(state, i * width), next, at(0, width));
    }
  }
}

function gatesBackward(
  dOutput: usize,
  carried: usize,
  kept: usize,
  previous: usize,
  dFromInput: usize,
  dFromState: usize,
  dPrevious: usize,
  width: i32,
): void {
  const gate = at(0, width);
  for (let column = 0; column < width; column += 4) {
    const j = at(0, min(column, width - 4));
    const r = v128.load(kept + j);
    const u = v128.load(kept + j + gate);
    const n = v128.load(kept + j + 2 * gate);
    const dNext = flushTiny(f32x4.add(v128.load(dOutput + j), v128.load(carried + j)));
    const dCandidate = f32x4.mul(dNext, oneMinus(u));
    const dN = flushTiny(f32x4.mul(dCandidate, oneMinus(f32x4.mul(n, n))));
    const dShare = f32x4.mul(dN, r);
    const dR = f32x4.mul(f32x4.mul(dShare, oneMinus(r)), v128.load(kept + j + 3 * gate));
    const dU = f32x4.mul(f32x4.mul(dCandidate, u), f32x4.sub(v128.load(previous + j), n));
    v128.store(dFromInput + j, dR);
    v128.store(dFromInput + j + gate, dU);
    v128.store(dFromInput + j + 2 * gate, dN);
    v128.store(dFromState + j, dR);
    v128.store(dFromState + j + gate, dU);
    v128.store(dFromState + j + 2 * gate, dShare);
    v128.store(dPrevious + j, f32x4.mul(dNext, u));
  }
}

export function gruBackwardTask(
  task: i32,
  allStarts: usize,
  articleCount: i32,
  width: i32,
  dStates: usize, // [tokens, 2 width]
  packedWeights: usize, // [2, 3 width, width], packed
  packedStep: i32,
  previous: usize,
  kept: usize,
  dFromInput: usize, // [2, tokens, 3 width]
  dFromState: usize, // [2, tokens, 3 width]
  scratch: usize, // [tasks, 20 width], zeroed
): void {
  const direction = task & 1;
  const starts = at(allStarts, (task >> 1) * GROUP);
  const articles = min(GROUP, articleCount - (task >> 1) * GROUP);
  const firstRow = direction * startOf(allStarts, articleCount);
  const carried = at(scratch, task * 20 * width);
  const dPrevious = at(carried, GROUP * width);
  const dGates = at(dPrevious, GROUP * width);

  for (let step = longest(starts, articles) - 1; step >= 0; step--) {
    for (let i = 0; i < articles; i++) {
      const token = tokenAt(starts, i, direction, step);
      if (token < 0) continue;
      const row = (firstRow + token) * width;
      gatesBackward(
        at(dStates, (token * 2 + direction) * width),
        at(carried, i * width),
        at(kept, 4 * row),
        at(previous, row),
        at(dFromInput, 3 * row),
        at(dGates, i * 3 * width),
        at(dPrevious, i * width),
        width,
      );
      memory.copy(at(dFromState, 3 * row), at(dGates, i * 3 * width), at(0, 3 * width));
    }
    memory.copy(carried, dPrevious, at(0, GROUP * width));
    multiplyInto(dGates, 3 * width, 1, at(packedWeights, direction * packedStep), carried, articles, 3 * width, width);
  }
}
