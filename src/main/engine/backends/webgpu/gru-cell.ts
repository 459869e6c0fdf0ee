import type { gruBiasGradient, gruCell, gruCellGradient } from '../../nn/ops/gru-cell';
import { product } from '../../nn/ops/product';
import { blank, runEach } from './shader';

/** The cell's arithmetic. Gates are vectors in the order r, u, n, and n's share from the state. */
export const GRU_CELL = /* wgsl */ `
  fn gatesOf(x: vec3f, h: vec3f, b: vec4f) -> vec4f {
    let r = sigmoid(x[0] + h[0] + b[0]);
    let share = h[2] + b[3];
    return vec4f(r, sigmoid(x[1] + h[1] + b[1]), safeTanh(x[2] + b[2] + r * share), share);
  }
  fn nextOf(g: vec4f, old: f32) -> f32 { return g[2] + g[1] * (old - g[2]); }
  fn gatesGradient(g: vec4f, old: f32, d: f32) -> vec4f {
    let dCandidate = d * (1.0 - g[1]);
    let dN = dCandidate * (1.0 - g[2] * g[2]);
    return vec4f(dN * g[3] * g[0] * (1.0 - g[0]), dCandidate * g[1] * (old - g[2]), dN, dN * g[0]);
  }`;

/** WGSL for a vector of `count` values of an array, `stride` apart. */
export const strided = (count: 3 | 4, array: string, start: string, stride = 'width') =>
  `vec${count}f(${Array.from({ length: count }, (_, gate) => `${array}[${start} + ${gate} * ${stride}]`).join(', ')})`;

/** WGSL that stores the gates' gradient `d` on the input's side and the state's side. */
const storeGateGradients = (start: string) => /* wgsl */ `
  for (var gate = 0u; gate < 3; gate++) {
    dFromInput[${start} + gate * width] = d[gate];
    dFromState[${start} + gate * width] = d[select(gate, 3u, gate == 2)];
  }`;

const PLACE = /* wgsl */ `
  let width = p.width;
  let at = (i / width) * 3 * width + i % width;
  let keptAt = (i / width) * 4 * width + i % width;`;

export const gruCellOnGpu: typeof gruCell.portable = (x, state, weights) => {
  const [rows, width] = state.shape as [number, number];
  const [next, gates] = [blank(state.shape), blank([rows, 4 * width])];
  runEach('gruCell', state.size, {
    reads: {
      fromInput: product(x, weights.input),
      fromState: product(state, weights.state),
      bias: weights.bias,
      state,
    },
    writes: { next, gates },
    sizes: { width },
    shared: GRU_CELL,
    body: () => /* wgsl */ `${PLACE}
      let g = gatesOf(${strided(3, 'fromInput', 'at')}, ${strided(3, 'fromState', 'at')}, ${strided(4, 'bias', 'i % width')});
      next[i] = nextOf(g, state[i]);
      for (var gate = 0u; gate < 4; gate++) { gates[keptAt + gate * width] = g[gate]; }`,
  });
  return { next, kept: { gates, previous: state } };
};

export const gruCellGradientOnGpu: typeof gruCellGradient.portable = (dNext, { gates, previous }) => {
  const [rows, width] = dNext.shape as [number, number];
  const [dFromInput, dFromState, dState] = [blank([rows, 3 * width]), blank([rows, 3 * width]), blank(dNext.shape)];
  runEach('gruCellGradient', dNext.size, {
    reads: { dNext, gates: gates!, previous: previous! },
    writes: { dFromInput, dFromState, dState },
    sizes: { width },
    shared: GRU_CELL,
    body: () => /* wgsl */ `${PLACE}
      let g = ${strided(4, 'gates', 'keptAt')};
      let d = gatesGradient(g, previous[i], dNext[i]);
      ${storeGateGradients('at')}
      dState[i] = dNext[i] * g[1];`,
  });
  return { fromInput: dFromInput, fromState: dFromState, state: dState };
};

export const gruBiasGradientOnGpu: typeof gruBiasGradient.portable = (inputSums, stateSums) => {
  const width = inputSums.shape.at(-1)! / 3;
  const dBias = blank([...inputSums.shape.slice(0, -1), 4, width]);
  runEach('gruBiasGradient', dBias.size, {
    reads: { inputSums, stateSums },
    writes: { dBias },
    sizes: { width },
    body: () => /* wgsl */ `
      let gate = i / p.width % 4;
      let at = (i / p.width / 4 * 3 + min(gate, 2)) * p.width + i % p.width;
      dBias[i] = select(inputSums[at], stateSums[at], gate == 3);`,
  });
  return dBias;
};
