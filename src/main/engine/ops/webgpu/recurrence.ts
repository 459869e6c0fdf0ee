import * as tf from '@tensorflow/tfjs';
import { asRows, dimensionsOf, withGradient } from '../kernel';
import { product } from '../product';
import { LSTM_GATES, gatesOf, recurrenceGradients, type Recurrence } from '../recurrence';
import { GRU_CELL, strided } from './gru-cell';
import { blank, integers, runGroups } from './shader';

// One workgroup takes one article through every step of one direction, with a thread for each unit.
// Buffers of gates have one row for each (direction, article, step).
const PLACE = /* wgsl */ `
  let direction = group % 2;
  let article = group / 2;
  let length = lengths[article];`;

const POSITION = /* wgsl */ `
  let present = step < length;
  let token = article * p.steps + select(step, length - 1 - step, present && direction == 1);
  let row = direction * (p.groups / 2) * p.steps + token;
  let keptAt = row * (count + 1) * width + lane;
  let output = (token * 2 + direction) * width + lane;`;

// Each cell's steps. Forward: from `x`, `fromState`, `b` and `old` to the gates `g` and the state `after`.
// Backward: from `g`, `old` and `dNext` to the gates' gradients on the input's and the state's side, and what passes `straight` back.
// An LSTM also carries `memory`, or its gradient.
const GRU = {
  gates: 3 as const,
  forward: 'let g = gatesOf(x, fromState, b); let after = nextOf(g, old);',
  backward: /* wgsl */ `
    let d = gatesGradient(g, old, dNext);
    let dInputSide = d.xyz; let dStateSide = d.xyw; let straight = dNext * g[1];`,
};

const LSTM = {
  gates: 4 as const,
  forward: /* wgsl */ `
    let sums = x + fromState + b;
    let g = vec4f(sigmoid(sums[0]), sigmoid(sums[1]), safeTanh(sums[2]), sigmoid(sums[3]));
    gates[keptAt + 4 * width] = memory;
    memory = g[1] * memory + g[0] * g[2];
    let after = g[3] * safeTanh(memory);`,
  backward: /* wgsl */ `
    let before = gates[keptAt + 4 * width];
    let squashed = safeTanh(g[1] * before + g[0] * g[2]);
    let dNow = memory + dNext * g[3] * (1.0 - squashed * squashed);
    let slopes = vec4f(g[0] * (1.0 - g[0]), g[1] * (1.0 - g[1]), 1.0 - g[2] * g[2], g[3] * (1.0 - g[3]));
    let dInputSide = vec4f(dNow * g[2], dNow * before, dNow * g[0], dNext * squashed) * slopes;
    let dStateSide = dInputSide; let straight = 0.0;
    memory = dNow * g[1];`,
};

const cellOf = (state: tf.Tensor) => (gatesOf({ state }) === LSTM_GATES ? LSTM : GRU);

function recur(fromInput: tf.Tensor, weights: tf.Tensor, bias: tf.Tensor, lengths: Int32Array, steps: number) {
  const width = bias.shape[2]!;
  const { gates: count, forward } = cellOf(weights);
  const tokens = lengths.length * steps;
  const writes = {
    states: blank([lengths.length, steps, 2 * width]),
    previous: blank([2, tokens, width]),
    gates: blank([2, tokens, (count + 1) * width]),
  };
  runGroups(2 * lengths.length, width, {
    reads: { fromInput, weights, bias, lengths: integers(lengths) },
    writes,
    sizes: { steps },
    shared: `${GRU_CELL} const width = ${width}u; const count = ${count}u; var<workgroup> state: array<f32, width>;`,
    body: /* wgsl */ `${PLACE}
      let b = ${strided(4, 'bias', 'direction * 4 * width + lane')};
      var memory = 0.0;
      for (var step = 0u; step < p.steps; step++) {
        ${POSITION}
        var fromState = vec${count}f();
        for (var k = 0u; k < width; k++) {
          fromState += state[k] * ${strided(count, 'weights', '(direction * width + k) * count * width + lane')};
        }
        let old = state[lane];
        let x = ${strided(count, 'fromInput', 'row * count * width + lane')};
        ${forward}
        let next = select(0.0, after, present);
        states[output] = next;
        previous[row * width + lane] = old;
        for (var gate = 0u; gate < 4; gate++) { gates[keptAt + gate * width] = g[gate]; }
        workgroupBarrier();
        state[lane] = next;
        workgroupBarrier();
      }`,
  });
  return writes;
}

function recurBackward(
  dStates: tf.Tensor,
  { weights, previous, gates }: Record<'weights' | 'previous' | 'gates', tf.Tensor>,
  lengths: Int32Array,
) {
  const [, tokens, width] = dimensionsOf(previous);
  const { gates: count, backward } = cellOf(weights);
  const writes = { dFromInput: blank([2, tokens, count * width]), dFromState: blank([2, tokens, count * width]) };
  runGroups(2 * lengths.length, width, {
    // Transposed, so that neighbouring threads read neighbouring weights.
    reads: { dStates, weights: tf.transpose(weights, [0, 2, 1]), previous, gates, lengths: integers(lengths) },
    writes,
    sizes: { steps: dStates.shape[1]! },
    shared: `${GRU_CELL} const width = ${width}u; const count = ${count}u; var<workgroup> dGates: array<vec${count}f, width>;`,
    body: /* wgsl */ `${PLACE}
      var carried = 0.0;
      var memory = 0.0;
      for (var left = p.steps; left > 0; left--) {
        let step = left - 1;
        ${POSITION}
        let g = ${strided(4, 'gates', 'keptAt')};
        let dNext = select(0.0, dStates[output] + carried, present);
        let old = previous[row * width + lane];
        ${backward}
        for (var gate = 0u; gate < count; gate++) {
          dFromInput[(row * count + gate) * width + lane] = dInputSide[gate];
          dFromState[(row * count + gate) * width + lane] = dStateSide[gate];
        }
        dGates[lane] = dStateSide;
        workgroupBarrier();
        carried = straight;
        for (var k = 0u; k < width; k++) {
          carried += dot(dGates[k], ${strided(count, 'weights', '(direction * count * width + k) * width + lane', 'width * width')});
        }
        workgroupBarrier();
      }`,
  });
  return writes;
}

/** The whole recurrence is one dispatch, and so is its gradient. */
export const recurrenceOnGpu: Recurrence = (x, lengths, { input, state, bias }) =>
  withGradient({ x, input, state, bias }, () => {
    const rows = asRows(x);
    const { states, ...kept } = recur(product(rows, input), state, bias, lengths, x.shape[1]!);
    return {
      value: states,
      saved: { ...kept, rows, input, weights: state },
      gradients(dStates, saved) {
        const d = recurrenceGradients({ ...saved, x: saved.rows, ...recurBackward(dStates, saved, lengths) });
        return { ...d, x: tf.reshape(d.x, x.shape) };
      },
    };
  });
