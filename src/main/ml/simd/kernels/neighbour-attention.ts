// One task takes one graph's labels. Edges are as in sparse.ts, and `halves` is [graphs, labels, 2].
import { at, exp } from './lanes';
import { addScaled, clear, dot } from './rows';
import { weighRows } from './sparse';

function scoreOf(halves: usize, label: i32, neighbour: i32): f32 {
  return load<f32>(at(halves, 2 * label)) + load<f32>(at(halves, 2 * neighbour + 1));
}

function addAt(pointer: usize, more: f32): void {
  store<f32>(pointer, load<f32>(pointer) + more);
}

export function neighbourAttentionTask(
  graph: i32,
  labels: i32,
  width: i32,
  leakBits: i32,
  starts: usize,
  allWeighed: usize, // for each graph, a copy of the edges with their shares as weights
  allNodes: usize,
  allHalves: usize,
  out: usize,
  edges: usize,
): void {
  const leak = reinterpret<f32>(leakBits);
  const weighed = at(allWeighed, graph * 2 * load<i32>(at(starts, labels)));
  const halves = at(allHalves, graph * 2 * labels);
  for (let label = 0; label < labels; label++) {
    const first = at(0, 2 * load<i32>(at(starts, label)));
    const end = at(0, 2 * load<i32>(at(starts, label + 1)));
    let top: f32 = -Infinity;
    for (let edge = first; edge < end; edge += 8) top = max(top, scoreOf(halves, label, load<i32>(edges + edge)));
    let sum: f32 = 0;
    for (let edge = first; edge < end; edge += 8) {
      const score = scoreOf(halves, label, load<i32>(edges + edge));
      const power = f32x4.extract_lane(exp(f32x4.splat(max(score, leak * score) - max(top, leak * top))), 0);
      const weight = power * load<f32>(edges + edge, 4);
      store<i32>(weighed + edge, load<i32>(edges + edge));
      store<f32>(weighed + edge, weight, 4);
      sum += weight;
    }
    for (let edge = first; edge < end; edge += 8) store<f32>(weighed + edge, load<f32>(weighed + edge, 4) / sum, 4);
    const row = at(out, (graph * labels + label) * width);
    weighRows(row, at(allNodes, graph * labels * width), weighed + first, weighed + end, width);
  }
}

export function neighbourAttentionGradientTask(
  graph: i32,
  labels: i32,
  width: i32,
  leakBits: i32,
  starts: usize,
  allWeighed: usize,
  allNodes: usize,
  allHalves: usize,
  out: usize,
  dOut: usize,
  allDNodes: usize,
  allDHalves: usize,
): void {
  const weighed = at(allWeighed, graph * 2 * load<i32>(at(starts, labels)));
  const halves = at(allHalves, graph * 2 * labels);
  const dHalves = at(allDHalves, graph * 2 * labels);
  const base = graph * labels * width;
  clear(at(allDNodes, base), labels * width);
  clear(dHalves, 2 * labels);
  for (let label = 0; label < labels; label++) {
    const dRow = at(dOut, base + label * width);
    const mean = dot(dRow, at(out, base + label * width), width);
    for (let edge = load<i32>(at(starts, label)); edge < load<i32>(at(starts, label + 1)); edge++) {
      const neighbour = load<i32>(at(weighed, 2 * edge));
      const share = load<f32>(at(weighed, 2 * edge), 4);
      addScaled(at(allDNodes, base + neighbour * width), dRow, share, width);
      const slope: f32 = scoreOf(halves, label, neighbour) > 0 ? 1 : reinterpret<f32>(leakBits);
      const dScore = slope * share * (dot(dRow, at(allNodes, base + neighbour * width), width) - mean);
      addAt(at(dHalves, 2 * label), dScore);
      addAt(at(dHalves, 2 * neighbour + 1), dScore);
    }
  }
}
