import { gatesForward } from './gru';
import { at, multiplyAdd } from './lanes';

/** message = Σ weights[j] · nodes[j]. Most pairs of labels never meet, and are skipped. */
function mix(message: usize, nodes: usize, edges: usize, end: usize, width: i32): void {
  for (let column = 0; column < width; column += 16) {
    const a = at(0, min(column, width - 4));
    const b = at(0, min(column + 4, width - 4));
    const c = at(0, min(column + 8, width - 4));
    const d = at(0, min(column + 12, width - 4));
    let sumA = f32x4.splat(0);
    let sumB = sumA;
    let sumC = sumA;
    let sumD = sumA;
    for (let edge = edges; edge < end; edge += 8) {
      const node = at(nodes, load<i32>(edge) * width);
      const weight = v128.load32_splat(edge, 4);
      sumA = multiplyAdd(weight, v128.load(node + a), sumA);
      sumB = multiplyAdd(weight, v128.load(node + b), sumB);
      sumC = multiplyAdd(weight, v128.load(node + c), sumC);
      sumD = multiplyAdd(weight, v128.load(node + d), sumD);
    }
    v128.store(message + a, sumA);
    v128.store(message + b, sumB);
    v128.store(message + c, sumC);
    v128.store(message + d, sumD);
  }
}

/** One task gathers the messages of one article. */
export function mixTask(
  task: i32,
  labels: i32,
  width: i32,
  nodes: usize, // [articles, labels, width]
  edges: usize, // pairs of a neighbour's number and its weight
  edgeStarts: usize, // [labels + 1], counted in halves of pairs
  messages: usize, // [articles, labels, width]
): void {
  const first = task * labels * width;
  for (let label = 0; label < labels; label++) {
    const bounds = at(edgeStarts, label);
    mix(
      at(messages, first + label * width),
      at(nodes, first),
      at(edges, load<i32>(bounds)),
      at(edges, load<i32>(bounds, 4)),
      width,
    );
  }
}

/** One task takes one article's labels through the gates, and keeps nothing for a gradient. */
export function gatesTask(
  task: i32,
  labels: i32,
  width: i32,
  nodes: usize,
  fromInput: usize, // [articles, labels, 3 width]
  fromState: usize,
  bias: usize,
  next: usize,
  scratch: usize, // [articles, 4 width]
): void {
  const unkept = at(scratch, task * 4 * width);
  for (let row = task * labels * width; row < (task + 1) * labels * width; row += width)
    gatesForward(at(fromInput, 3 * row), at(fromState, 3 * row), bias, at(nodes, row), unkept, at(next, row), width);
}
