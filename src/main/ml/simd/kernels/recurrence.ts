import { addToBias, gatesBackward, gatesForward } from './gru';
import { at } from './lanes';
import { lstmBackward, lstmForward } from './lstm';
import { multiplyInto } from './matrix';
import { addScaled, clear, copy } from './rows';

// One task takes 4 articles through every step of one direction, so tasks never wait for each other.
// Every matrix has `steps` rows for each article, and is zero past the article's length.
// Rows are walked 4 lanes at a time, and the last 4 overlap the rest when the width does not divide.
const GROUP = 4;
// A GRU has three gates. Either cell keeps one row more than it has gates.
const LSTM_GATES = 4;

/** The row that an article reads at this step. Once the article has ended, it is a row of padding. */
function tokenAt(article: i32, length: i32, steps: i32, direction: i32, step: i32): i32 {
  return article * steps + (direction === 0 || step >= length ? step : length - 1 - step);
}

function longest(lengths: usize, first: i32, articles: i32): i32 {
  let steps = 0;
  for (let i = first; i < first + articles; i++) steps = max(steps, load<i32>(at(lengths, i)));
  return steps;
}

export function recurForwardTask(
  task: i32,
  lengths: usize,
  articleCount: i32,
  steps: i32,
  width: i32,
  gates: i32,
  fromInput: usize, // [2, inputs, gates × width]
  inputs: i32,
  inputOfToken: usize,
  packedWeights: usize, // [2, width, gates × width], packed
  packedStep: i32,
  biases: usize, // [2, 4 width]
  keeps: bool, // If not, the next two hold one row a task.
  previous: usize, // [2, tokens, width]
  kept: usize, // [2, tokens, (gates + 1) width]
  states: usize, // [tokens, 2 width]
  scratch: usize, // [tasks, 32 width]
): void {
  const direction = task & 1;
  const first = (task >> 1) * GROUP;
  const articles = min(GROUP, articleCount - first);
  const state = at(scratch, task * 32 * width);
  const memories = at(state, GROUP * width);
  const fromState = at(memories, GROUP * width);
  const weights = at(packedWeights, direction * packedStep);
  const bias = at(biases, direction * 4 * width);
  const sums = gates * width;

  clear(state, 2 * GROUP * width);
  for (let step = 0, end = longest(lengths, first, articles); step < steps; step++) {
    if (step < end) multiplyInto(state, width, 1, weights, fromState, sums, articles, width, sums);
    for (let i = 0; i < articles; i++) {
      const length = load<i32>(at(lengths, first + i));
      const token = tokenAt(first + i, length, steps, direction, step);
      const row = (keeps ? direction * articleCount * steps + token : task) * width;
      const next = at(states, (token * 2 + direction) * width);
      copy(at(previous, row), at(state, i * width), width);
      if (step >= length) {
        clear(next, width);
        continue;
      }
      const ownInput = at(fromInput, (direction * inputs + load<i32>(at(inputOfToken, token))) * sums);
      const ownState = at(fromState, i * sums);
      const ownKept = at(kept, (gates + 1) * row);
      if (gates === LSTM_GATES) lstmForward(ownInput, ownState, bias, at(memories, i * width), ownKept, next, width);
      else gatesForward(ownInput, ownState, bias, at(previous, row), ownKept, next, width);
      copy(at(state, i * width), next, width);
    }
  }
}

export function recurBackwardTask(
  task: i32,
  lengths: usize,
  articleCount: i32,
  steps: i32,
  width: i32,
  gates: i32,
  dStates: usize, // [tokens, 2 width]
  packedWeights: usize, // [2, gates × width, width], packed
  packedStep: i32,
  previous: usize,
  kept: usize,
  dFromInput: usize, // [2, tokens, gates × width]. An LSTM's is the same as the next.
  dFromState: usize, // [2, tokens, gates × width]
  dBiases: usize, // [tasks, 4 width], zeroed
  scratch: usize, // [tasks, 32 width]
): void {
  const direction = task & 1;
  const first = (task >> 1) * GROUP;
  const articles = min(GROUP, articleCount - first);
  const carried = at(scratch, task * 32 * width);
  const dPrevious = at(carried, GROUP * width);
  const dMemories = at(dPrevious, GROUP * width);
  const room = at(dMemories, GROUP * width);
  const dGates = at(room, width);
  const weights = at(packedWeights, direction * packedStep);
  const sums = gates * width;
  const dBias = at(dBiases, task * 4 * width);

  clear(carried, 32 * width);
  for (let step = steps - 1, end = longest(lengths, first, articles); step >= 0; step--) {
    for (let i = 0; i < articles; i++) {
      const length = load<i32>(at(lengths, first + i));
      const token = tokenAt(first + i, length, steps, direction, step);
      const row = (direction * articleCount * steps + token) * width;
      const dOutput = at(dStates, (token * 2 + direction) * width);
      const later = at(carried, i * width);
      const ownKept = at(kept, (gates + 1) * row);
      const ownInput = at(dFromInput, gates * row);
      const ownGates = at(dGates, i * sums);
      if (step >= length) {
        clear(ownInput, sums);
      } else if (gates === LSTM_GATES) {
        lstmBackward(dOutput, later, ownKept, at(dMemories, i * width), ownGates, room, width);
        addScaled(dBias, ownGates, 1, sums);
      } else {
        gatesBackward(dOutput, later, ownKept, at(previous, row), ownInput, ownGates, at(dPrevious, i * width), width);
        addToBias(dBias, ownInput, ownGates, width);
      }
      copy(at(dFromState, gates * row), ownGates, sums);
    }
    if (step >= end) continue;
    copy(carried, dPrevious, GROUP * width);
    multiplyInto(dGates, sums, 1, weights, carried, width, articles, sums, width, true);
  }
}
