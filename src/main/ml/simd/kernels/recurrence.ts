import { gatesBackward, gatesForward } from './gru';
import { at } from './lanes';
import { lstmBackward, lstmForward } from './lstm';
import { multiplyInto } from './matrix';

// One task takes 4 articles through every step of one direction, so tasks never wait for each other.
// Tokens lie end to end with no padding: article i has those from starts[i] up to starts[i + 1].
// Rows are walked 4 lanes at a time, and the last 4 overlap the rest when the width does not divide.
const GROUP = 4;
// A GRU has three gates. Either cell keeps one row more than it has gates.
const LSTM_GATES = 4;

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

export function recurForwardTask(
  task: i32,
  allStarts: usize,
  articleCount: i32,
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
  states: usize, // [articles, paddedSteps, 2 width]
  paddedSteps: i32,
  scratch: usize, // [tasks, 32 width], zeroed
): void {
  const direction = task & 1;
  const starts = at(allStarts, (task >> 1) * GROUP);
  const articles = min(GROUP, articleCount - (task >> 1) * GROUP);
  const firstRow = direction * startOf(allStarts, articleCount);
  const state = at(scratch, task * 32 * width);
  const memories = at(state, GROUP * width);
  const fromState = at(memories, GROUP * width);
  const bias = at(biases, direction * 4 * width);

  for (let step = 0, steps = longest(starts, articles); step < steps; step++) {
    memory.fill(fromState, 0, at(0, GROUP * gates * width));
    multiplyInto(state, width, 1, at(packedWeights, direction * packedStep), fromState, articles, width, gates * width);
    for (let i = 0; i < articles; i++) {
      const token = tokenAt(starts, i, direction, step);
      if (token < 0) continue;
      const row = (keeps ? firstRow + token : task) * width;
      const place = ((task >> 1) * GROUP + i) * paddedSteps + token - startOf(starts, i);
      const next = at(states, (place * 2 + direction) * width);
      memory.copy(at(previous, row), at(state, i * width), at(0, width));
      const ownInput = at(fromInput, (direction * inputs + load<i32>(at(inputOfToken, token))) * gates * width);
      const ownState = at(fromState, i * gates * width);
      const ownKept = at(kept, (gates + 1) * row);
      if (gates === LSTM_GATES) lstmForward(ownInput, ownState, bias, at(memories, i * width), ownKept, next, width);
      else gatesForward(ownInput, ownState, bias, at(previous, row), ownKept, next, width);
      memory.copy(at(state, i * width), next, at(0, width));
    }
  }
}

export function recurBackwardTask(
  task: i32,
  allStarts: usize,
  articleCount: i32,
  width: i32,
  gates: i32,
  dStates: usize, // [tokens, 2 width]
  packedWeights: usize, // [2, gates × width, width], packed
  packedStep: i32,
  previous: usize,
  kept: usize,
  dFromInput: usize, // [2, tokens, gates × width]. An LSTM's is the same as the next, and is not written.
  dFromState: usize, // [2, tokens, gates × width]
  scratch: usize, // [tasks, 32 width], zeroed
): void {
  const direction = task & 1;
  const starts = at(allStarts, (task >> 1) * GROUP);
  const articles = min(GROUP, articleCount - (task >> 1) * GROUP);
  const firstRow = direction * startOf(allStarts, articleCount);
  const carried = at(scratch, task * 32 * width);
  const dPrevious = at(carried, GROUP * width);
  const dMemories = at(dPrevious, GROUP * width);
  const room = at(dMemories, GROUP * width);
  const dGates = at(room, width);

  for (let step = longest(starts, articles) - 1; step >= 0; step--) {
    for (let i = 0; i < articles; i++) {
      const token = tokenAt(starts, i, direction, step);
      if (token < 0) continue;
      const row = (firstRow + token) * width;
      const dOutput = at(dStates, (token * 2 + direction) * width);
      const later = at(carried, i * width);
      const ownKept = at(kept, (gates + 1) * row);
      const ownGates = at(dGates, i * gates * width);
      if (gates === LSTM_GATES) lstmBackward(dOutput, later, ownKept, at(dMemories, i * width), ownGates, room, width);
      else
        gatesBackward(
          dOutput,
          later,
          ownKept,
          at(previous, row),
          at(dFromInput, gates * row),
          ownGates,
          at(dPrevious, i * width),
          width,
        );
      memory.copy(at(dFromState, gates * row), at(dGates, i * gates * width), at(0, gates * width));
    }
    memory.copy(carried, dPrevious, at(0, GROUP * width));
    multiplyInto(
      dGates,
      gates * width,
      1,
      at(packedWeights, direction * packedStep),
      carried,
      articles,
      gates * width,
      width,
    );
  }
}
