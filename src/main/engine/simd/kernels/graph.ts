import { gatesForward } from './gru';
import { at, multiplyAdd } from './lanes';
import { multiplyInto } from './matrix';

/** Labels go through the cell this many at a time, so that their gates stay in the nearest cache. */
const BAND = 8;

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

/** One task takes one article through one gated step, and keeps nothing for a gradient. */
export function graphStepTask(
  task: i32,
  labels: i32,
  width: i32,
  allNodes: usize, // [articles, labels, width]
  edges: usize, // pairs of a neighbour's number and its weight
  edgeStarts: usize, // [labels + 1], counted in halves of pairs
  packedInput: usize,
  packedState: usize,
  bias: usize,
  next: usize, // [articles, labels, width]
  scratch: usize, // [tasks, 60 width]
): void {
  const nodes = at(allNodes, task * labels * width);
  const messages = at(scratch, task * (7 * BAND + 4) * width);
  const fromInput = at(messages, BAND * width);
  const fromState = at(fromInput, 3 * BAND * width);
  const unkept = at(fromState, 3 * BAND * width);

  for (let first = 0; first < labels; first += BAND) {
    const rows = min(BAND, labels - first);
    for (let i = 0; i < rows; i++) {
      const bounds = at(edgeStarts, first + i);
      mix(at(messages, i * width), nodes, at(edges, load<i32>(bounds)), at(edges, load<i32>(bounds, 4)), width);
    }
    memory.fill(fromInput, 0, unkept - fromInput);
    multiplyInto(messages, width, 1, packedInput, fromInput, rows, width, 3 * width);
    multiplyInto(at(nodes, first * width), width, 1, packedState, fromState, rows, width, 3 * width);
    for (let i = 0; i < rows; i++) {
      const row = (first + i) * width;
      const to = at(next, task * labels * width + row);
      gatesForward(at(fromInput, 3 * i * width), at(fromState, 3 * i * width), bias, at(nodes, row), unkept, to, width);
    }
  }
}
