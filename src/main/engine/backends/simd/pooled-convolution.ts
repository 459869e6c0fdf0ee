import * as tf from '@tensorflow/tfjs';
import { allocate, integersAt, scratch, upload } from '../../../ml/simd/arena';
import { runTasks } from '../../../ml/simd/pool';
import { multiplySparse, sparseMatrix } from '../../../ml/simd/sparse-matrix';
import { matricesAt } from '../../../ml/simd/matrix';
import { asRows, dimensionsOf, valuesOf } from '../../nn/ops/kernel';
import type { pooledConvolution } from '../../nn/ops/pooled-convolution';
import { arenaOp } from './arena-op';
import { productInArena } from './arena-product';
import { fromArena, toArena } from './to-arena';

/** `taps` is [all the windows' taps, filters, from]. */
const pooled = (x: tf.Tensor, lengths: Int32Array, taps: tf.Tensor, windows: number[]) =>
  arenaOp({ x, taps }, () => {
    const [[articles, steps, from], filters] = [dimensionsOf(x), taps.shape[1]!];
    const [width, tokens, tapRows] = [windows.length * filters, articles * steps, taps.size / from];
    const firstTaps = windows.map((_, i) => windows.slice(0, i).reduce((sum, window) => sum + window, 0));
    const [best, places] = [allocate(articles * width), allocate(articles * width)];
    scratch(() => {
      const byTap = productInArena(asRows(x), asRows(taps), { transposeB: true });
      windows.forEach((window, i) => {
        const given = [upload(lengths), steps, window, filters, byTap.pointer + 4 * firstTaps[i]! * filters, tapRows];
        runTasks('pooledConvolutionTask', articles, [
          ...given,
          best + 4 * i * filters,
          places + 4 * i * filters,
          width,
        ]);
      });
    });

    function gradients(dValue: tf.Tensor, saved: Record<'x' | 'taps', tf.Tensor>) {
      const [slopes, peaks] = [valuesOf(dValue), integersAt(places, articles * width)];
      const [ofToken, ofTap, weights]: [number[], number[], number[]] = [[], [], []];
      for (let cell = 0; cell < slopes.length; cell++) {
        if (slopes[cell] === 0) continue;
        const [article, i] = [Math.floor(cell / width), Math.floor(cell / filters) % windows.length];
        for (let k = 0, step = peaks[cell]! - ((windows[i]! - 1) >> 1); k < windows[i]!; k++, step++) {
          if (step < 0 || step >= lengths[article]!) continue;
          ofToken.push(article * steps + step);
          ofTap.push((firstTaps[i]! + k) * filters + (cell % filters));
          weights.push(slopes[cell]!);
        }
      }
      const rowsOf = (tensor: tf.Tensor) => matricesAt(toArena(tensor), tensor.size / from, from);
      const dX = multiplySparse(sparseMatrix(tokens, ofToken, ofTap, weights), rowsOf(saved.taps));
      const dTaps = multiplySparse(sparseMatrix(tapRows, ofTap, ofToken, weights), rowsOf(saved.x));
      return { x: fromArena(dX.pointer, x.shape), taps: fromArena(dTaps.pointer, taps.shape) };
    }

    return { value: fromArena(best, [articles, width]), saved: { x, taps }, gradients };
  });

/** One product takes every token times every tap. The gradient then touches only the few tokens around each maximum. */
export const pooledConvolutionOnSimd: typeof pooledConvolution.portable = (x, lengths, filters) =>
  pooled(
    x,
    lengths,
    tf.transpose(tf.concat(filters), [0, 2, 1]),
    filters.map(({ shape }) => shape[0]!),
  );
