import { allocate, upload } from '../../../ml/simd/arena';
import { runTasks } from '../../../ml/simd/pool';
import { LEAK, type neighbourAttention } from '../../nn/ops/neighbour-attention';
import { arenaOp } from './arena-op';
import { graphOf } from './graph';
import { fromArena, matricesOf, toArena } from './to-arena';

/** A task's arguments are integers. */
const LEAK_BITS = new Int32Array(Float32Array.of(LEAK).buffer)[0]!;

/** Visits the edges alone, where the stock ops take every pair of labels. */
export const neighbourAttentionOnSimd: typeof neighbourAttention.portable = (nodes, halves, mixing) =>
  arenaOp({ nodes, halves }, () => {
    const { edges, starts } = graphOf(mixing).hears;
    const { pointer, count, rows, columns } = matricesOf(nodes);
    const [weighed, out] = [allocate(count * edges.length), allocate(nodes.size)];
    const given = [rows, columns, LEAK_BITS, upload(starts), weighed, pointer, toArena(halves), out];
    runTasks('neighbourAttentionTask', count, [...given, upload(edges)]);
    return {
      value: fromArena(out, nodes.shape),
      saved: {},
      gradients(dValue) {
        const [dNodes, dHalves] = [allocate(nodes.size), allocate(halves.size)];
        runTasks('neighbourAttentionGradientTask', count, [...given, toArena(dValue), dNodes, dHalves]);
        return { nodes: fromArena(dNodes, nodes.shape), halves: fromArena(dHalves, halves.shape) };
      },
    };
  });
