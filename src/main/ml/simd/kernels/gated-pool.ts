import { at, logRelu, multiplyAdd } from './lanes';

// Gate k is 2k + 1 wide, and its taps start at k².
const GATES = 3;

/** One task pools one article's maps, and notes the token at which each maximum stands. */
export function gatedPoolTask(
  article: i32,
  lengths: usize,
  steps: i32,
  filters: i32,
  maps: usize, // [articles, steps, filters], overwritten with c
  taps: usize,
  biases: usize,
  pooled: usize, // [articles, gates, filters], zeroed
  places: usize, // the same, as integers
): void {
  const length = load<i32>(at(lengths, article));
  const own = at(maps, article * steps * filters);
  const count = length * filters;
  const last = inline.always(logRelu(v128.load(at(own, count - 4))));
  for (let i = 0; i + 4 <= count; i += 4) v128.store(at(own, i), inline.always(logRelu(v128.load(at(own, i)))));
  v128.store(at(own, count - 4), last);

  for (let gate = 0; gate < GATES; gate++) {
    const first = (article * GATES + gate) * filters;
    for (let step = 0; step < length; step++) {
      const from = max(-gate, -step);
      const to = min(gate, length - 1 - step);
      for (let column = 0; column < filters; column += 4) {
        const j = min(column, filters - 4);
        const here = at(own, step * filters + j);
        let sum = v128.load32_splat(at(biases, gate));
        for (let offset = from; offset <= to; offset++) {
          const tap = v128.load32_splat(at(taps, gate * gate + gate + offset));
          sum = multiplyAdd(tap, v128.load(at(here, offset * filters)), sum);
        }
        const c = v128.load(here);
        const best = v128.load(at(pooled, first + j));
        // ln(1 + x) < x, so most tokens lose before their logarithm is taken.
        if (!v128.any_true(f32x4.gt(f32x4.mul(c, sum), best))) continue;
        const gated = f32x4.mul(c, inline.always(logRelu(sum)));
        const place = at(places, first + j);
        v128.store(place, v128.bitselect(i32x4.splat(step), v128.load(place), f32x4.gt(gated, best)));
        v128.store(at(pooled, first + j), f32x4.pmax(best, gated));
      }
    }
  }
}
