import { at, exp, loadSome, storeSome, sumOfLanes } from './lanes';
import { dot } from './rows';

const LOWEST: f32 = -1e30;

export function softmaxOfRow(row: usize, count: i32): void {
  let top = f32x4.splat(LOWEST);
  for (let i = 0; i < count; i += 4) top = f32x4.pmax(top, inline.always(loadSome(at(row, i), count - i, LOWEST)));
  top = f32x4.pmax(top, v128.shuffle<f32>(top, top, 2, 3, 0, 1));
  top = f32x4.pmax(top, v128.shuffle<f32>(top, top, 1, 0, 3, 2));
  let sum = f32x4.splat(0);
  for (let i = 0; i < count; i += 4) {
    const powers = inline.always(exp(f32x4.sub(inline.always(loadSome(at(row, i), count - i, LOWEST)), top)));
    inline.always(storeSome(at(row, i), count - i, powers));
    sum = f32x4.add(sum, powers);
  }
  const scale = f32x4.splat(1 / sumOfLanes(sum));
  for (let i = 0; i < count; i += 4)
    inline.always(storeSome(at(row, i), count - i, f32x4.mul(scale, inline.always(loadSome(at(row, i), count - i)))));
}

/** One task takes one article's scores [queries, steps] to weights, in place. */
export function maskedSoftmaxTask(article: i32, lengths: usize, queries: i32, steps: i32, scores: usize): void {
  const length = load<i32>(at(lengths, article));
  for (let query = 0; query < queries; query++) {
    const row = at(scores, (article * queries + query) * steps);
    softmaxOfRow(row, length);
    for (let step = length; step < steps; step++) store<f32>(at(row, step), 0);
  }
}

/** `dApplied` is overwritten with the scores' gradient. */
export function softmaxGradientTask(
  article: i32,
  queries: i32,
  steps: i32,
  weights: usize,
  applied: usize,
  dApplied: usize,
): void {
  for (let query = 0; query < queries; query++) {
    const first = (article * queries + query) * steps;
    const mean = f32x4.splat(dot(at(applied, first), at(dApplied, first), steps));
    for (let i = first, left = steps; left > 0; i += 4, left -= 4) {
      const own = f32x4.mul(
        inline.always(loadSome(at(applied, i), left)),
        inline.always(loadSome(at(dApplied, i), left)),
      );
      const shared = f32x4.mul(inline.always(loadSome(at(weights, i), left)), mean);
      inline.always(storeSome(at(dApplied, i), left, f32x4.sub(own, shared)));
    }
  }
}
