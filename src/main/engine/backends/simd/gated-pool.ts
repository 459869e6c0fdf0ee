import * as tf from '@tensorflow/tfjs';
import { floatsAt, integersAt, scratch, upload, zeros } from '../../../ml/simd/arena';
import { runTasks } from '../../../ml/simd/pool';
import { GATE_WIDTHS, type gatedPool } from '../../nn/ops/gated-pool';
import { dimensionsOf, valuesOf, withGradient } from '../../nn/ops/kernel';
import { toArena } from './to-arena';

const GATES = GATE_WIDTHS.length;

interface Pass extends Record<'c' | 'pooled' | 'weights', Float32Array>, Record<'places' | 'lengths', Int32Array> {
  steps: number;
  filters: number;
}

/** Of the maps, the taps and the biases. Where f is above 0, its slope is e^−f. */
function gradientsOf(dPooled: Float32Array, { c, pooled, places, weights, lengths, steps, filters }: Pass) {
  const [dC, dTaps, dBias] = [new Float32Array(c.length), new Float32Array(weights.length), new Float32Array(GATES)];
  for (let article = 0, i = 0; article < lengths.length; article++) {
    for (let gate = 0; gate < GATES; gate++) {
      const centreTap = gate * gate + gate;
      for (let filter = 0; filter < filters; filter++, i++) {
        if (pooled[i] === 0) continue;
        const step = places[i]!;
        const here = (article * steps + step) * filters + filter;
        const a = pooled[i]! / c[here]!;
        const dSum = dPooled[i]! * c[here]! * Math.exp(-a);
        dC[here]! += dPooled[i]! * a;
        dBias[gate]! += dSum;
        const last = Math.min(gate, lengths[article]! - 1 - step);
        for (let offset = 0 - Math.min(gate, step); offset <= last; offset++) {
          dTaps[centreTap + offset]! += dSum * c[here + offset * filters]!;
          dC[here + offset * filters]! += dSum * weights[centreTap + offset]!;
        }
      }
    }
  }
  for (let i = 0; i < dC.length; i++) if (dC[i] !== 0) dC[i]! *= c[i]! > 0 ? Math.exp(-c[i]!) : 0;
  return [dC, dTaps, dBias] as const;
}

/** One pass finds each maximum. The gradient then touches only the few tokens around it. */
export const gatedPoolOnSimd: typeof gatedPool.portable = (maps, lengths, { taps, bias }) => {
  const wantsGradient = tf.engine().isTapeOn();
  return withGradient({ maps, taps, bias }, () => {
    const [articles, steps, filters] = dimensionsOf(maps);
    const size = articles * GATES * filters;
    const [weights, biases] = [valuesOf(taps).slice(), valuesOf(bias).slice()];
    const { c, pooled, places } = scratch(() => {
      const [own, best, where] = [toArena(maps), zeros(size), zeros(size)];
      const gates = [upload(weights), upload(biases)];
      runTasks('gatedPoolTask', articles, [upload(lengths), steps, filters, own, ...gates, best, where]);
      return {
        c: floatsAt(own, wantsGradient ? maps.size : 0).slice(),
        pooled: floatsAt(best, size).slice(),
        places: integersAt(where, size).slice(),
      };
    });

    function gradients(dValue: tf.Tensor) {
      const [dMaps, dTaps, dBias] = gradientsOf(valuesOf(dValue), {
        c,
        pooled,
        places,
        weights,
        lengths,
        steps,
        filters,
      });
      return { maps: tf.tensor(dMaps, maps.shape), taps: tf.tensor(dTaps), bias: tf.tensor(dBias) };
    }

    return { value: tf.tensor(pooled, [articles, GATES * filters]), saved: {}, gradients };
  });
};
