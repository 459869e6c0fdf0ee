import { dimensionsOf } from '../../nn/ops/kernel';
import type { maskedSoftmax, softmaxGradient } from '../../nn/ops/attention';
import { ACROSS_LANES, LANES } from './lanes';
import { blank, integers, runGroups } from './shader';

// One workgroup takes one row: one label's weights over one article's tokens.
const eachToken = (count: string, body: string) =>
  `for (var step = lane; step < ${count}; step += ${LANES}) { let i = group * p.steps + step; ${body} }`;

export const maskedSoftmaxOnGpu: typeof maskedSoftmax.portable = (scores, lengths) => {
  const [articles, labels, steps] = dimensionsOf(scores);
  const weights = blank(scores.shape);
  runGroups('maskedSoftmax', articles * labels, LANES, {
    reads: { scores, lengths: integers(lengths) },
    writes: { weights },
    sizes: { labels, steps },
    shared: ACROSS_LANES,
    body: () => /* wgsl */ `
      let length = lengths[group / p.labels];
      var top = -3e38f;
      ${eachToken('length', 'top = max(top, scores[i]);')}
      top = acrossLanes(lane, top).y;
      var total = 0.0;
      ${eachToken('length', 'total += exp(scores[i] - top);')}
      total = acrossLanes(lane, total).x;
      ${eachToken('p.steps', 'weights[i] = select(0.0, exp(min(scores[i] - top, 0.0)) / total, step < length);')}`,
  });
  return weights;
};

export const softmaxGradientOnGpu: typeof softmaxGradient.portable = (weights, applied, dApplied) => {
  const [articles, labels, steps] = dimensionsOf(weights);
  const dScores = blank(weights.shape);
  runGroups('softmaxGradient', articles * labels, LANES, {
    reads: { weights, applied, dApplied },
    writes: { dScores },
    sizes: { steps },
    shared: ACROSS_LANES,
    body: () => /* wgsl */ `
      var total = 0.0;
      ${eachToken('p.steps', 'total += applied[i] * dApplied[i];')}
      total = acrossLanes(lane, total).x;
      ${eachToken('p.steps', 'dScores[i] = applied[i] * dApplied[i] - weights[i] * total;')}`,
  });
  return dScores;
};
