import * as tf from '@tensorflow/tfjs';
import { asRows, dimensionsOf, withGradient } from '../../nn/ops/kernel';
import { product, sumRows } from '../../nn/ops/product';
import { LSTM_GATES, gatesOf, recurrenceProducts, type Recurrence } from '../../nn/ops/recurrence';
import { GRU_CELL, strided } from './gru-cell';
import { constantsOf, packed, sharing, weightedSums } from './recurrence-weights';
import { blank, integers, runGroups } from './shader';

// One workgroup takes one article through every step of one direction.
// Each unit has several threads, which share the sum over the weights. The first of them does the rest.
// Buffers of gates have one row for each (direction, article, step).

const PLACE = /* wgsl */ `
  let direction = group % 2;
  let article = group / 2;
  let length = lengths[article];
  let unit = lane % width;
  let share = lane / width;`;

const POSITION = /* wgsl */ `
  let present = step < length;
  let token = article * p.steps + select(step, length - 1 - step, present && direction == 1);
  let row = direction * p.articles * p.steps + token;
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

// Threads write single terms, which is a race in a vector, and safe in an array.
const SHARED = /* wgsl */ `${GRU_CELL}
  fn fourOf(terms: array<f32, 4>) -> vec4f { return vec4f(terms[0], terms[1], terms[2], terms[3]); }`;

const cellOf = (state: tf.Tensor) => (gatesOf({ state }) === LSTM_GATES ? LSTM : GRU);

function recur(fromInput: tf.Tensor, weights: tf.Tensor, bias: tf.Tensor, lengths: tf.Tensor, steps: number) {
  const [articles, width] = [lengths.size, bias.shape[2]!];
  const { gates: count, forward } = cellOf(weights);
  const shared = sharing(width, count);
  const tokens = articles * steps;
  const writes = {
    states: blank([articles, steps, 2 * width]),
    previous: blank([2, tokens, width]),
    gates: blank([2, tokens, (count + 1) * width]),
  };
  function body() {
    const { before, sums } = weightedSums(shared, () => 'state');
    return /* wgsl */ `${constantsOf(shared)} ${PLACE} ${before}
      let b = ${strided(4, 'bias', 'direction * 4 * width + unit')};
      var memory = 0.0;
      var old = 0.0;
      for (var step = 0u; step < p.steps; step++) {
        ${POSITION}
        var x = vec${count}f();
        if (share == 0) { x = ${strided(count, 'fromInput', 'row * count * width + unit')}; }
        ${sums}
        totals[lane] = total;
        workgroupBarrier();
        if (share == 0) {
          var fromState = total;
          for (var other = 1u; other < shares; other++) { fromState += totals[other * width + unit]; }
          ${forward}
          previous[row * width + unit] = old;
          old = select(0.0, after, present);
          state[unit / 4][unit % 4] = old;
          states[output] = old;
          for (var gate = 0u; gate < 4; gate++) { gates[keptAt + gate * width] = g[gate]; }
        }
        workgroupBarrier();
      }`;
  }
  runGroups(`recur ${count} ${width}`, 2 * articles, shared.lanes, {
    reads: { fromInput, weights: packed(weights, shared, 'forward'), bias, lengths },
    writes,
    vectors: ['weights'],
    sizes: { articles, steps },
    shared: /* wgsl */ `${SHARED}
      var<workgroup> state: array<array<f32, 4>, ${shared.shares * shared.span}>;
      var<workgroup> totals: array<vec${count}f, ${shared.lanes}>;`,
    body,
  });
  return writes;
}

type Saved = Record<'weights' | 'previous' | 'gates' | 'lengths', tf.Tensor>;

function recurBackward(dStates: tf.Tensor, { weights, previous, gates, lengths }: Saved) {
  const [articles, [, tokens, width]] = [lengths.size, dimensionsOf(previous)];
  const { gates: count, backward } = cellOf(weights);
  const shared = sharing(width, count);
  const writes = {
    dFromInput: blank([2, tokens, count * width]),
    dFromState: blank([2, tokens, count * width]),
    dBiases: blank([articles, 2 * 4 * width]),
  };
  function body() {
    const { before, sums } = weightedSums(shared, (gate) => `dGates[${gate}]`);
    return /* wgsl */ `${constantsOf(shared)} ${PLACE} ${before}
      var carried = 0.0;
      var memory = 0.0;
      var biasTotal = vec4f();
      for (var left = p.steps; left > 0; left--) {
        let step = left - 1;
        ${POSITION}
        // These loads are under way while the last step's gradients are summed.
        var g = vec4f();
        var dOwn = 0.0;
        var old = 0.0;
        if (share == 0) { g = ${strided(4, 'gates', 'keptAt')}; dOwn = dStates[output]; old = previous[row * width + unit]; }
        ${sums}
        totals[lane] = dot(total, vec${count}f(1));
        workgroupBarrier();
        if (share == 0) {
          for (var other = 0u; other < shares; other++) { carried += totals[other * width + unit]; }
          let dNext = select(0.0, dOwn + carried, present);
          ${backward}
          for (var gate = 0u; gate < count; gate++) {
            dFromInput[(row * count + gate) * width + unit] = dInputSide[gate];
            dFromState[(row * count + gate) * width + unit] = dStateSide[gate];
            dGates[gate][unit / 4][unit % 4] = dStateSide[gate];
          }
          biasTotal += dBias;
          carried = straight;
        }
        workgroupBarrier();
      }
      if (share == 0) {
        for (var gate = 0u; gate < 4; gate++) { dBiases[(group * 4 + gate) * width + unit] = biasTotal[gate]; }
      }`;
  }
  runGroups(`recurBackward ${count} ${width}`, 2 * articles, shared.lanes, {
    reads: { dStates, weights: packed(weights, shared, 'backward'), previous, gates, lengths },
    writes,
    vectors: ['weights'],
    sizes: { articles, steps: dStates.shape[1]! },
    shared: /* wgsl */ `${SHARED}
      var<workgroup> dGates: array<array<array<f32, 4>, ${shared.shares * shared.span}>, ${count}>;
      var<workgroup> totals: array<f32, ${shared.lanes}>;`,
    body,
  });
  return writes;
}

/** The whole recurrence is one dispatch, and so is its gradient. */
export const recurrenceOnGpu: Recurrence = (x, lengths, { input, state, bias }) =>
  withGradient({ x, input, state, bias }, () => {
    const rows = asRows(x);
    const onGpu = integers(lengths);
    const { states, ...kept } = recur(product(rows, input), state, bias, onGpu, x.shape[1]!);
    return {
      value: states,
      saved: { ...kept, rows, input, weights: state, lengths: onGpu },
      gradients(dStates, saved) {
        const { dBiases, ...dGates } = recurBackward(dStates, saved);
        const { byDirection, ...dWeights } = recurrenceProducts({ ...saved, x: saved.rows, ...dGates });
        return {
          ...dWeights,
          x: tf.reshape(sumRows(tf.reshape(byDirection, [2, -1])), x.shape),
          bias: tf.reshape(sumRows(dBiases), bias.shape),
        };
      },
    };
  });
