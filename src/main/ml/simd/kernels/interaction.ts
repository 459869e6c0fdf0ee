import { at, exp, loadSome, multiplyAdd, storeSome, sumOfLanes } from './lanes';
import { dot } from './rows';
import { softmaxOfRow } from './softmax';

/** β: the softmax down each column. */
function softmaxOverTokens(matches: usize, beta: usize, length: i32, labels: i32): void {
  for (let j = 0; j < labels; j += 4) {
    const left = labels - j;
    const end = j + length * labels;
    let top = loadSome(at(matches, j), left);
    for (let i = j; i < end; i += labels) top = f32x4.pmax(top, inline.always(loadSome(at(matches, i), left)));
    let sum = f32x4.splat(0);
    for (let i = j; i < end; i += labels) {
      const powers = inline.always(exp(f32x4.sub(inline.always(loadSome(at(matches, i), left)), top)));
      inline.always(storeSome(at(beta, i), left, powers));
      sum = f32x4.add(sum, powers);
    }
    const scale = f32x4.div(f32x4.splat(1), sum);
    for (let i = j; i < end; i += labels)
      inline.always(storeSome(at(beta, i), left, f32x4.mul(scale, inline.always(loadSome(at(beta, i), left)))));
  }
}

/** Four columns' sums, with a weight for each token. */
function weighedColumns(columns: usize, left: i32, weights: usize, length: i32, labels: i32): v128 {
  let sum = f32x4.splat(0);
  for (let step = 0; step < length; step++)
    sum = multiplyAdd(
      v128.load32_splat(at(weights, step)),
      inline.always(loadSome(at(columns, step * labels), left)),
      sum,
    );
  return sum;
}

/** One task is one article. Without a gradient it writes γ. With one it reads dγ there, and leaves dM in `matches`. */
export function interactionTask(
  article: i32,
  lengths: usize,
  steps: i32,
  labels: i32,
  matches: usize, // [articles, steps, labels]
  gammas: usize, // [articles, labels]
  room: usize, // [articles, steps, labels + 2]
  isGradient: i32,
): void {
  const length = load<i32>(at(lengths, article));
  const alpha = at(matches, article * steps * labels);
  const gamma = at(gammas, article * labels);
  const beta = at(room, article * steps * (labels + 2));
  const weights = at(beta, steps * labels);
  const dWeights = at(weights, steps);

  softmaxOverTokens(alpha, beta, length, labels);
  for (let step = 0; step < length; step++) {
    let sum = f32x4.splat(0);
    for (let j = 0; j < labels; j += 4)
      sum = f32x4.add(sum, inline.always(loadSome(at(beta, step * labels + j), labels - j)));
    store<f32>(at(weights, step), sumOfLanes(sum) / f32(labels));
    softmaxOfRow(at(alpha, step * labels), labels);
    if (isGradient) store<f32>(at(dWeights, step), dot(at(alpha, step * labels), gamma, labels));
  }

  const share = f32x4.splat(1 / f32(labels));
  for (let j = 0; j < labels; j += 4) {
    const left = labels - j;
    if (!isGradient) {
      storeSome(at(gamma, j), left, weighedColumns(at(alpha, j), left, weights, length, labels));
      continue;
    }
    const dGamma = loadSome(at(gamma, j), left);
    const mean = weighedColumns(at(beta, j), left, dWeights, length, labels);
    for (let step = 0, i = j; step < length; step++, i += labels) {
      const dWeight = v128.load32_splat(at(dWeights, step));
      const byLabels = f32x4.mul(inline.always(loadSome(at(alpha, i), left)), f32x4.sub(dGamma, dWeight));
      const byTokens = f32x4.mul(inline.always(loadSome(at(beta, i), left)), f32x4.sub(dWeight, mean));
      const dMatch = multiplyAdd(v128.load32_splat(at(weights, step)), byLabels, f32x4.mul(share, byTokens));
      inline.always(storeSome(at(alpha, i), left, dMatch));
    }
  }
  memory.fill(at(alpha, length * labels), 0, usize((steps - length) * labels) * 4);
}
