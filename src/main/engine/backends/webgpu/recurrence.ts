import * as tf from '@tensorflow/tfjs';
import { asRows, dimensionsOf, withGradient } from '../../nn/ops/kernel';
import { product, sumRows } from '../../nn/ops/product';
import { LSTM_GATES, gatesOf, recurrenceProducts, type Recurrence } from '../../nn/ops/recurrence';
import { GRU_CELL, strided } from './gru-cell';
import { blank, integers, mostLanes, runGroups } from './shader';

// One workgroup takes one article through every step of one direction.
// Each unit has several threads, which share the sum over the weights. The first of them does the rest.
// Buffers of gates have one row for each (direction, article, step).
const MOST_SHARES = 4;

const PLACE = /* wgsl */ `
  let direction = group % 2;
  let article = group / 2;
  let length = lengths[article];
  let unit = lane % width;
  let share = lane / width;`;

const POSITION = /* wgsl */ `
  let present = step < length;
  let token = article * p.steps + select(step, length - 1 - step, present && direction == 1);
  let row = direction * (p.groups / 2) * p.steps + token;
  let keptAt = row * (count + 1) * width + unit;
  let output = (token * 2 + direction) * width + unit;`;

// Each cell's steps. Forward: from `x`, `fromState`, `b` and `old` to the gates `g` and the state `after`.
// Backward: from `g`, `old` and `dNext` to the gradients of the bias and of the gates on the input's and the state's side, and what passes `straight` back.
// An LSTM also carries `memory`, or its gradient.
const GRU = {
  gates: 3 as const,
  forward: 'let g = gatesOf(x, fromState, b); let after = nextOf(g, old);',
  backward: /* wgsl */ `
    let d = gatesGradient(g, old, dNext);
    let dBias = d; let dInputSide = d.xyz; let dStateSide = d.xyw; let straight = dNext * g[1];`,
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
    let dBias = dInputSide; let dStateSide = dInputSide; let straight = 0.0;
    memory = dNow * g[1];`,
};

const cellOf = (state: tf.Tensor) => (gatesOf({ state }) === LSTM_GATES ? LSTM : GRU);

function sharing(width: number, count: number) {
  const shares = Math.min(MOST_SHARES, Math.floor(mostLanes() / width));
  const span = Math.ceil(width / shares);
  const constants = /* wgsl */ `${GRU_CELL}
    const width = ${width}u; const count = ${count}u; const shares = ${shares}u; const span = ${span}u;`;
  return { lanes: shares * width, constants };
}

/** WGSL for this thread's terms: `k` in workgroup memory, which is padded with zeros, and `line` in the weights. */
const eachTerm = (body: string) =>
  `for (var j = 0u; j < span; j++) { let k = share * span + j; let line = min(k, width - 1); ${body} }`;

function recur(fromInput: tf.Tensor, weights: tf.Tensor, bias: tf.Tensor, lengths: Int32Array, steps: number) {
  const width = bias.shape[2]!;
  const { gates: count, forward } = cellOf(weights);
  const { lanes, constants } = sharing(width, count);
  const ownWeights = strided(count, 'weights', '(direction * width + line) * count * width + unit');
  const tokens = lengths.length * steps;
  const writes = {
    states: blank([lengths.length, steps, 2 * width]),
    previous: blank([2, tokens, width]),
    gates: blank([2, tokens, (count + 1) * width]),
  };
  runGroups(2 * lengths.length, lanes, {
    reads: { fromInput, weights, bias, lengths: integers(lengths) },
    writes,
    sizes: { steps },
    shared: /* wgsl */ `${constants}
      var<workgroup> state: array<f32, shares * span>;
      var<workgroup> totals: array<vec${count}f, shares * width>;`,
    body: /* wgsl */ `${PLACE}
      let b = ${strided(4, 'bias', 'direction * 4 * width + unit')};
      var memory = 0.0;
      for (var step = 0u; step < p.steps; step++) {
        ${POSITION}
        let x = ${strided(count, 'fromInput', 'row * count * width + unit')};
        var total = vec${count}f();
        ${eachTerm(`total += state[k] * ${ownWeights};`)}
        totals[lane] = total;
        workgroupBarrier();
        if (share == 0) {
          var fromState = total;
          for (var other = 1u; other < shares; other++) { fromState += totals[other * width + unit]; }
          let old = state[unit];
          ${forward}
          let next = select(0.0, after, present);
          state[unit] = next;
          states[output] = next;
          previous[row * width + unit] = old;
          for (var gate = 0u; gate < 4; gate++) { gates[keptAt + gate * width] = g[gate]; }
        }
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
  const { lanes, constants } = sharing(width, count);
  const ownWeights = strided(count, 'weights', '(direction * count * width + line) * width + unit', 'width * width');
  const writes = {
    dFromInput: blank([2, tokens, count * width]),
    dFromState: blank([2, tokens, count * width]),
    dBiases: blank([lengths.length, 2 * 4 * width]),
  };
  runGroups(2 * lengths.length, lanes, {
    // Transposed, so that neighbouring threads read neighbouring weights.
    reads: { dStates, weights: tf.transpose(weights, [0, 2, 1]), previous, gates, lengths: integers(lengths) },
    writes,
    sizes: { steps: dStates.shape[1]! },
    shared: /* wgsl */ `${constants}
      var<workgroup> dGates: array<vec${count}f, shares * span>;
      var<workgroup> totals: array<f32, shares * width>;`,
    body: /* wgsl */ `${PLACE}
      var carried = 0.0;
      var memory = 0.0;
      var biasTotal = vec4f();
      for (var left = p.steps; left > 0; left--) {
        let step = left - 1;
        ${POSITION}
        if (share == 0) {
          for (var other = 0u; other < shares; other++) { carried += totals[other * width + unit]; }
          let g = ${strided(4, 'gates', 'keptAt')};
          let dNext = select(0.0, dStates[output] + carried, present);
          let old = previous[row * width + unit];
          ${backward}
          for (var gate = 0u; gate < count; gate++) {
            dFromInput[(row * count + gate) * width + unit] = dInputSide[gate];
            dFromState[(row * count + gate) * width + unit] = dStateSide[gate];
          }
          dGates[unit] = dStateSide;
          biasTotal += dBias;
          carried = straight;
        }
        workgroupBarrier();
        var total = 0.0;
        ${eachTerm(`total += dot(dGates[k], ${ownWeights});`)}
        totals[lane] = total;
        workgroupBarrier();
      }
      if (share == 0) {
        for (var gate = 0u; gate < 4; gate++) { dBiases[(group * 4 + gate) * width + unit] = biasTotal[gate]; }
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
        const { dBiases, ...dGates } = recurBackward(dStates, saved, lengths);
        const { byDirection, ...dWeights } = recurrenceProducts({ ...saved, x: saved.rows, ...dGates });
        return {
          ...dWeights,
          x: tf.reshape(sumRows(tf.reshape(byDirection, [2, -1])), x.shape),
          bias: tf.reshape(sumRows(dBiases), bias.shape),
        };
      },
    };
  });
