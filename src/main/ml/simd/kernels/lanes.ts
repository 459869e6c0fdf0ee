export function at(pointer: usize, index: i32): usize {
  return pointer + usize(index) * 4;
}

export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.relaxed_madd(a, b, c);
}

/** 2^n times a Taylor series of the remainder, good to a few parts in a million. It stays between 2^-40 and 2^40. */
export function exp(x: v128): v128 {
  const bound = f32x4.splat(40);
  const exponent = f32x4.pmin(f32x4.pmax(f32x4.mul(x, f32x4.splat(Mathf.LOG2E)), f32x4.neg(bound)), bound);
  // Adding 1.5 * 2^23 rounds to a whole number, and leaves it in the low bits.
  const rounder = f32x4.splat(12582912);
  const n = f32x4.add(exponent, rounder);
  const rest = f32x4.sub(exponent, f32x4.sub(n, rounder));
  let series = multiplyAdd(f32x4.splat(0.00133336), rest, f32x4.splat(0.00961813));
  series = multiplyAdd(series, rest, f32x4.splat(0.05550411));
  series = multiplyAdd(series, rest, f32x4.splat(0.24022651));
  series = multiplyAdd(series, rest, f32x4.splat(Mathf.LN2));
  series = multiplyAdd(series, rest, f32x4.splat(1));
  return i32x4.add(series, i32x4.shl(n, 23));
}

export function sigmoid(x: v128): v128 {
  const one = f32x4.splat(1);
  return f32x4.div(one, f32x4.add(one, inline.always(exp(f32x4.neg(x)))));
}

/** A ratio of two polynomials, fitted to within 1e-6. Its steps wait less for each other than those of `exp`. */
export function tanh(x: v128): v128 {
  const within = f32x4.pmin(f32x4.pmax(x, f32x4.splat(-7)), f32x4.splat(7));
  const squared = f32x4.mul(within, within);
  let above = multiplyAdd(f32x4.splat(3.92992474e-6), squared, f32x4.splat(0.0022769704));
  above = multiplyAdd(above, squared, f32x4.splat(0.123021622));
  above = multiplyAdd(above, squared, f32x4.splat(0.999995686));
  let below = multiplyAdd(f32x4.splat(0.000142348828), squared, f32x4.splat(0.0210720935));
  below = multiplyAdd(below, squared, f32x4.splat(0.456340104));
  below = multiplyAdd(below, squared, f32x4.splat(1));
  return f32x4.div(f32x4.mul(above, within), below);
}

/** A faster sigmoid, for where a tiny value need not be exact in proportion. */
export function gateOf(x: v128): v128 {
  const half = f32x4.splat(0.5);
  return multiplyAdd(inline.always(tanh(f32x4.mul(x, half))), half, half);
}

export function oneMinus(x: v128): v128 {
  return f32x4.sub(f32x4.splat(1), x);
}

/** WebAssembly cannot flush subnormals, and some processors are a hundred times slower on them. */
export function flushTiny(x: v128): v128 {
  return v128.and(x, f32x4.gt(f32x4.abs(x), f32x4.splat(1e-20)));
}

/** ln(1 + max(0, x)), from the exponent's bits and a series in (m − 1) / (m + 1) for the rest. */
export function logRelu(x: v128): v128 {
  const one = f32x4.splat(1);
  const y = f32x4.add(one, f32x4.pmax(x, f32x4.splat(0)));
  // Counting from √½ leaves m between √½ and √2.
  const exponent = i32x4.shr_s(i32x4.sub(y, f32x4.splat(Mathf.SQRT1_2)), 23);
  const m = i32x4.sub(y, i32x4.shl(exponent, 23));
  const s = f32x4.div(f32x4.sub(m, one), f32x4.add(m, one));
  const squared = f32x4.mul(s, s);
  let series = multiplyAdd(f32x4.splat(2.0 / 7), squared, f32x4.splat(2.0 / 5));
  series = multiplyAdd(series, squared, f32x4.splat(2.0 / 3));
  series = multiplyAdd(series, squared, f32x4.splat(2));
  return multiplyAdd(f32x4.convert_i32x4_s(exponent), f32x4.splat(Mathf.LN2), f32x4.mul(series, s));
}

/** The next four floats of a row that has `left` more. Past its end they are `beyond`. */
export function loadSome(pointer: usize, left: i32, beyond: f32 = 0): v128 {
  if (left >= 4) return v128.load(pointer);
  let lanes = v128.load32_lane(pointer, f32x4.splat(beyond), 0);
  if (left > 1) lanes = v128.load32_lane(pointer + 4, lanes, 1);
  return left > 2 ? v128.load32_lane(pointer + 8, lanes, 2) : lanes;
}

export function storeSome(pointer: usize, left: i32, lanes: v128): void {
  if (left >= 4) {
    v128.store(pointer, lanes);
    return;
  }
  v128.store32_lane(pointer, lanes, 0);
  if (left > 1) v128.store32_lane(pointer + 4, lanes, 1);
  if (left > 2) v128.store32_lane(pointer + 8, lanes, 2);
}

export function sumOfLanes(x: v128): f32 {
  return f32x4.extract_lane(x, 0) + f32x4.extract_lane(x, 1) + f32x4.extract_lane(x, 2) + f32x4.extract_lane(x, 3);
}
