import { allocate } from '../../../ml/simd/arena';
import { runTasks } from '../../../ml/simd/pool';
import { dimensionsOf } from '../../nn/ops/kernel';
import type { labelDot } from '../../nn/ops/label-dot';
import { arenaOp } from './arena-op';
import { fromArena, toArena } from './to-arena';

export const labelDotOnSimd: typeof labelDot.portable = (nodes, weights) =>
  arenaOp({ nodes, weights }, () => {
    const [articles, labels, width] = dimensionsOf(nodes);
    const [own, rows, out] = [toArena(nodes), toArena(weights), allocate(articles * labels)];
    runTasks('labelDotTask', articles, [labels, width, own, rows, out]);
    return {
      value: fromArena(out, [articles, labels]),
      saved: {},
      gradients(dValue) {
        const dRows = allocate(weights.size);
        runTasks('labelDotGradientTask', labels, [articles, labels, width, own, rows, toArena(dValue), dRows]);
        return { nodes: fromArena(own, nodes.shape), weights: fromArena(dRows, weights.shape) };
      },
    };
  });
