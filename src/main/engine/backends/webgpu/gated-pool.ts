import * as tf from '@tensorflow/tfjs';
import { GATE_WIDTHS, type gatedPool } from '../../nn/ops/gated-pool';
import { dimensionsOf, withGradient } from '../../nn/ops/kernel';
import { sumRowsOnGpu } from './rows';
import { blank, integers, runEach } from './shader';

const GATES = GATE_WIDTHS.length;

// One thread takes one gate over one map. Gate g has 2g + 1 taps, from tap g².
const SHARED = /* wgsl */ `
  fn logRelu(x: f32) -> f32 { return log(1.0 + max(x, 0.0)); }
  fn slope(x: f32) -> f32 { return select(0.0, 1.0 / (1.0 + x), x > 0.0); }
  // A step before the first wraps round, and so is past the end too.
  fn mapAt(start: u32, length: u32, step: u32) -> f32 {
    return select(0.0, maps[start + min(step, length - 1) * p.filters], step < length);
  }
  fn opening(start: u32, length: u32, step: u32, gate: u32) -> f32 {
    var total = bias[gate];
    for (var k = 0u; k <= 2 * gate; k++) { total += taps[gate * gate + k] * logRelu(mapAt(start, length, step + k - gate)); }
    return total;
  }`;

const place = (article: string) => /* wgsl */ `
  let article = ${article};
  let length = lengths[article];
  let start = article * p.steps * p.filters + i % p.filters;`;

const POOL = /* wgsl */ `${place(`i / p.filters / ${GATES}`)}
  var best = vec2f();
  for (var step = 0u; step < length; step++) {
    let value = logRelu(mapAt(start, length, step)) * logRelu(opening(start, length, step, i / p.filters % ${GATES}));
    if (value > best.x) { best = vec2f(value, f32(step)); }
  }
  pooled[i] = best.x;
  peaks[i] = best.y;`;

// Here a thread takes all the gates of a map, since they add to the same tokens.
const GRADIENTS = /* wgsl */ `${place('i / p.filters')}
  for (var step = 0u; step < p.steps; step++) { dMaps[start + step * p.filters] = 0.0; }
  for (var gate = 0u; gate < ${GATES}; gate++) {
    let own = (article * ${GATES} + gate) * p.filters + i % p.filters;
    let peak = u32(peaks[own]);
    let x = mapAt(start, length, peak);
    let open = opening(start, length, peak, gate);
    let dOpen = dPooled[own] * logRelu(x) * slope(open);
    dMaps[start + peak * p.filters] += dPooled[own] * logRelu(open) * slope(x);
    dGates[i * ${GATES ** 2 + GATES} + ${GATES ** 2} + gate] = dOpen;
    for (var k = 0u; k <= 2 * gate; k++) {
      let step = peak + k - gate;
      let near = mapAt(start, length, step);
      dGates[i * ${GATES ** 2 + GATES} + gate * gate + k] = dOpen * logRelu(near);
      if (step < length) { dMaps[start + step * p.filters] += dOpen * taps[gate * gate + k] * slope(near); }
    }
  }`;

export const gatedPoolOnGpu: typeof gatedPool.portable = (maps, lengths, { taps, bias }) =>
  withGradient({ maps, taps, bias }, () => {
    const [articles, steps, filters] = dimensionsOf(maps);
    const common = { sizes: { steps, filters }, shared: SHARED };
    const [pooled, peaks] = [blank([articles, GATES * filters]), blank([articles, GATES * filters])];
    const reads = { maps, taps, bias, lengths: integers(lengths) };
    runEach('gatedPool', pooled.size, { ...common, reads, writes: { pooled, peaks }, body: () => POOL });
    return {
      value: pooled,
      saved: { ...reads, peaks },
      gradients(dPooled, saved) {
        const writes = { dMaps: blank(maps.shape), dGates: blank([articles * filters, taps.size + GATES]) };
        runEach('gatedPoolGradient', articles * filters, {
          ...common,
          reads: { ...saved, dPooled },
          writes,
          body: () => GRADIENTS,
        });
        const [dTaps, dBias] = tf.split(sumRowsOnGpu(writes.dGates), [taps.size, GATES]);
        return { maps: writes.dMaps, taps: dTaps!, bias: dBias! };
      },
    };
  });
