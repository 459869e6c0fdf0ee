import * as tf from '@tensorflow/tfjs';
import { biGruGradients, type biGru } from '../bi-gru';
import { asRows, dimensionsOf, withGradient } from '../kernel';
import { product } from '../product';
import { GRU_CELL, storeGateGradients, strided } from './gru-cell';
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
  let output = (token * 2 + direction) * width + lane;`;

function recur(fromInput: tf.Tensor, weights: tf.Tensor, bias: tf.Tensor, lengths: Int32Array, steps: number) {
  const width = bias.shape[2]!;
  const tokens = lengths.length * steps;
  const writes = {
    states: blank([lengths.length, steps, 2 * width]),
    previous: blank([2, tokens, width]),
    gates: blank([2, tokens, 4 * width]),
  };
  runGroups(2 * lengths.length, width, {
    reads: { fromInput, weights, bias, lengths: integers(lengths) },
    writes,
    sizes: { steps },
    shared: `${GRU_CELL} const width = ${width}u; var<workgroup> state: array<f32, width>;`,
    body: /* wgsl */ `${PLACE}
      let b = ${strided(4, 'bias', 'direction * 4 * width + lane')};
      for (var step = 0u; step < p.steps; step++) {
        ${POSITION}
        var fromState = vec3f();
        for (var k = 0u; k < width; k++) {
          fromState += state[k] * ${strided(3, 'weights', '(direction * width + k) * 3 * width + lane')};
        }
        let old = state[lane];
        let g = gatesOf(${strided(3, 'fromInput', 'row * 3 * width + lane')}, fromState, b);
        let next = select(0.0, nextOf(g, old), present);
        states[output] = next;
        previous[row * width + lane] = old;
        for (var gate = 0u; gate < 4; gate++) { gates[(row * 4 + gate) * width + lane] = g[gate]; }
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
  const writes = { dFromInput: blank([2, tokens, 3 * width]), dFromState: blank([2, tokens, 3 * width]) };
  runGroups(2 * lengths.length, width, {
    // Transposed, so that neighbouring threads read neighbouring weights.
    reads: { dStates, weights: tf.transpose(weights, [0, 2, 1]), previous, gates, lengths: integers(lengths) },
    writes,
    sizes: { steps: dStates.shape[1]! },
    shared: `${GRU_CELL} const width = ${width}u; var<workgroup> dGates: array<vec3f, width>;`,
    body: /* wgsl */ `${PLACE}
      var carried = 0.0;
      for (var left = p.steps; left > 0; left--) {
        let step = left - 1;
        ${POSITION}
        let g = ${strided(4, 'gates', 'row * 4 * width + lane')};
        let dNext = select(0.0, dStates[output] + carried, present);
        let d = gatesGradient(g, previous[row * width + lane], dNext);
        ${storeGateGradients('row * 3 * width + lane')}
        dGates[lane] = d.xyw;
        workgroupBarrier();
        carried = dNext * g[1];
        for (var k = 0u; k < width; k++) {
          let at = (direction * 3 * width + k) * width + lane;
          carried += dot(dGates[k], vec3f(weights[at], weights[at + width * width], weights[at + 2 * width * width]));
        }
        workgroupBarrier();
      }`,
  });
  return writes;
}

/** The whole recurrence is one dispatch, and so is its gradient. */
export const biGruOnGpu: typeof biGru.portable = (x, lengths, { input, state, bias }) =>
  withGradient({ x, input, state, bias }, () => {
    const rows = asRows(x);
    const { states, ...kept } = recur(product(rows, input), state, bias, lengths, x.shape[1]!);
    return {
      value: states,
      saved: { ...kept, rows, input, weights: state },
      gradients(dStates, saved) {
        const d = biGruGradients({ ...saved, x: saved.rows, ...recurBackward(dStates, saved, lengths) });
        return { ...d, x: tf.reshape(d.x, x.shape) };
      },
    };
  });
