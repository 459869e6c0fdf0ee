import { at, loadSome, multiplyAdd, storeSome, sumOfLanes } from './lanes';

export function dot(a: usize, b: usize, count: i32): f32 {
  let sum = f32x4.splat(0);
  for (let i = 0; i < count; i += 4)
    sum = multiplyAdd(inline.always(loadSome(at(a, i), count - i)), inline.always(loadSome(at(b, i), count - i)), sum);
  return sumOfLanes(sum);
}

/** to += factor · from */
export function addScaled(to: usize, from: usize, factor: f32, count: i32): void {
  const scale = f32x4.splat(factor);
  for (; count >= 4; count -= 4, to += 16, from += 16)
    v128.store(to, multiplyAdd(scale, v128.load(from), v128.load(to)));
  if (count > 0) storeSome(to, count, multiplyAdd(scale, loadSome(from, count), loadSome(to, count)));
}

export function clear(pointer: usize, count: i32): void {
  memory.fill(pointer, 0, at(0, count));
}

export function copy(to: usize, from: usize, count: i32): void {
  memory.copy(to, from, at(0, count));
}
