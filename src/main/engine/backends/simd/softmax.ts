import { scratch, upload } from '../../../ml/simd/arena';
import { runTasks } from '../../../ml/simd/pool';
import type { maskedSoftmax, softmaxGradient } from '../../nn/ops/attention';
import { dimensionsOf } from '../../nn/ops/kernel';
import { fromArena, toArena } from './to-arena';

export const maskedSoftmaxOnSimd: typeof maskedSoftmax.portable = (scores, lengths) =>
  scratch(() => {
    const [articles, queries, steps] = dimensionsOf(scores);
    const own = toArena(scores);
    runTasks('maskedSoftmaxTask', articles, [upload(lengths), queries, steps, own]);
    return fromArena(own, scores.shape);
  });

export const softmaxGradientOnSimd: typeof softmaxGradient.portable = (weights, applied, dApplied) =>
  scratch(() => {
    const [articles, queries, steps] = dimensionsOf(weights);
    const [before, own] = [toArena(weights), toArena(dApplied)];
    const after = applied.dataId === weights.dataId ? before : toArena(applied);
    runTasks('softmaxGradientTask', articles, [queries, steps, before, after, own]);
    return fromArena(own, weights.shape);
  });
