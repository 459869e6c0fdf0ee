import { dimensionsOf, withGradient } from '../../nn/ops/kernel';
import type { labelDot } from '../../nn/ops/label-dot';
import { ACROSS_LANES, LANES } from './lanes';
import { blank, runEach, runGroups } from './shader';

export const labelDotOnGpu: typeof labelDot.portable = (nodes, weights) =>
  withGradient({ nodes, weights }, () => {
    const [articles, labels, width] = dimensionsOf(nodes);
    const dots = blank([articles, labels]);
    runGroups('labelDot', dots.size, LANES, {
      reads: { nodes, weights },
      writes: { dots },
      sizes: { labels, width },
      shared: ACROSS_LANES,
      body: () => /* wgsl */ `
        var total = 0.0;
        for (var k = lane; k < p.width; k += ${LANES}) {
          total += nodes[group * p.width + k] * weights[group % p.labels * p.width + k];
        }
        total = acrossLanes(lane, total).x;
        if (lane == 0) { dots[group] = total; }`,
    });
    return {
      value: dots,
      saved: { nodes, weights },
      gradients(dDots, saved) {
        const [dNodes, dWeights] = [blank(nodes.shape), blank(weights.shape)];
        runEach('labelDotGradient', dWeights.size, {
          reads: { dDots, ...saved },
          writes: { dNodes, dWeights },
          sizes: { articles, width },
          body: () => /* wgsl */ `
            var total = 0.0;
            for (var article = 0u; article < p.articles; article++) {
              let at = article * p.threads + i;
              let d = dDots[at / p.width];
              dNodes[at] = d * weights[i];
              total += d * nodes[at];
            }
            dWeights[i] = total;`,
        });
        return { nodes: dNodes, weights: dWeights };
      },
    };
  });
