import { at, loadSome, storeSome } from './lanes';

/** One task slides one window along one article, and notes each filter's maximum and the token at which it stands. */
export function pooledConvolutionTask(
  article: i32,
  lengths: usize,
  steps: i32,
  window: i32,
  filters: i32,
  taps: usize, // each token times each of the window's taps: [articles × steps, stride]
  stride: i32,
  pooled: usize, // [articles, pooledStride]
  places: usize, // the same, as integers
  pooledStride: i32,
): void {
  const length = load<i32>(at(lengths, article));
  const before = (window - 1) >> 1;
  for (let j = 0, left = filters; left > 0; j += 4, left -= 4) {
    let best = f32x4.splat(-Infinity);
    let place = i32x4.splat(0);
    for (let step = 0; step < length; step++) {
      const first = article * steps + step - before;
      let sum = f32x4.splat(0);
      for (let k = max(0, before - step); k < min(window, length + before - step); k++)
        sum = f32x4.add(sum, inline.always(loadSome(at(taps, (first + k) * stride + k * filters + j), left)));
      place = v128.bitselect(i32x4.splat(step), place, f32x4.gt(sum, best));
      best = f32x4.pmax(best, sum);
    }
    storeSome(at(pooled, article * pooledStride + j), left, best);
    storeSome(at(places, article * pooledStride + j), left, place);
  }
}
