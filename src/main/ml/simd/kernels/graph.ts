// A node is one label of one article. Most nodes have no gradient, so the gradient's kernels work on the others alone:
// `slots` gives each of those its row in the shorter matrices, and the rest -1.
import { addToBias, gatesBackward, gatesForward } from './gru';
import { at } from './lanes';
import { addScaled, clear, copy, dot } from './rows';
import { weighRows } from './sparse';

/** One task takes one article's labels through the gates. */
export function gatesTask(
  article: i32,
  labels: i32,
  width: i32,
  nodes: usize,
  fromInput: usize, // [articles, labels, 3 width]
  fromState: usize,
  bias: usize,
  next: usize,
  keeps: bool,
  kept: usize, // [articles, labels, 4 width], or one row an article
): void {
  for (let row = article * labels * width; row < (article + 1) * labels * width; row += width) {
    const own = at(kept, 4 * (keeps ? row : article * width));
    gatesForward(at(fromInput, 3 * row), at(fromState, 3 * row), bias, at(nodes, row), own, at(next, row), width);
  }
}

/** One task takes one article back through the gates, and gathers what the weights' gradients need. */
export function gatesGradientTask(
  article: i32,
  labels: i32,
  width: i32,
  slots: usize,
  dNext: usize,
  nodes: usize,
  messages: usize,
  kept: usize,
  zeros: usize, // [width]
  ownNodes: usize, // [slots, width], like the next two
  ownMessages: usize,
  dThrough: usize,
  dFromInput: usize, // [slots, 3 width]
  dFromState: usize,
  dBiases: usize, // [articles, 4 width], zeroed
): void {
  for (let node = article * labels; node < (article + 1) * labels; node++) {
    const row = node * width;
    const slot = load<i32>(at(slots, node)) * width;
    if (slot < 0) continue;
    copy(at(ownNodes, slot), at(nodes, row), width);
    copy(at(ownMessages, slot), at(messages, row), width);
    const dInput = at(dFromInput, 3 * slot);
    const dState = at(dFromState, 3 * slot);
    gatesBackward(at(dNext, row), zeros, at(kept, 4 * row), at(nodes, row), dInput, dState, at(dThrough, slot), width);
    addToBias(at(dBiases, article * 4 * width), dInput, dState, width);
  }
}

/** One task adds up what reaches each of one article's nodes: from those that heard it, and from its own gates. */
export function nodesGradientTask(
  article: i32,
  labels: i32,
  width: i32,
  allSlots: usize,
  edges: usize, // the transposed graph, as in sparse.ts
  starts: usize,
  dMessages: usize, // [slots, width], like the next two
  dThrough: usize,
  dByGates: usize,
  dNodes: usize,
  room: usize, // [articles, 2 labels + 2]
): void {
  const slots = at(allSlots, article * labels);
  const heard = at(room, article * (2 * labels + 2));
  for (let label = 0; label < labels; label++) {
    let end = heard;
    for (let edge = load<i32>(at(starts, label)); edge < load<i32>(at(starts, label + 1)); edge++) {
      const hearer = load<i32>(at(slots, load<i32>(at(edges, 2 * edge))));
      store<i32>(end, hearer);
      store<f32>(end, load<f32>(at(edges, 2 * edge), 4), 4);
      end += usize(hearer >= 0) * 8;
    }
    const dNode = at(dNodes, (article * labels + label) * width);
    weighRows(dNode, dMessages, heard, end, width);
    const slot = load<i32>(at(slots, label)) * width;
    if (slot < 0) continue;
    addScaled(dNode, at(dThrough, slot), 1, width);
    addScaled(dNode, at(dByGates, slot), 1, width);
  }
}

/** One task takes each of one article's nodes times its label's row of weights. */
export function labelDotTask(article: i32, labels: i32, width: i32, nodes: usize, weights: usize, out: usize): void {
  for (let label = 0, node = article * labels; label < labels; label++, node++)
    store<f32>(at(out, node), dot(at(nodes, node * width), at(weights, label * width), width));
}

/** One task is one label. */
export function labelDotGradientTask(
  label: i32,
  articles: i32,
  labels: i32,
  width: i32,
  nodes: usize, // overwritten with their gradient
  weights: usize,
  dOut: usize,
  dWeights: usize,
): void {
  const dRow = at(dWeights, label * width);
  clear(dRow, width);
  for (let node = label; node < articles * labels; node += labels) {
    const slope = load<f32>(at(dOut, node));
    const row = at(nodes, node * width);
    if (slope !== 0) addScaled(dRow, row, slope, width);
    clear(row, width);
    if (slope !== 0) addScaled(row, at(weights, label * width), slope, width);
  }
}
