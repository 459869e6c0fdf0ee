import { at, multiplyAdd } from './lanes';

// Sixteen labels are solved together, so a term's weights fill one cache line and an article is read once for all.
const LANES = 16;
const LINE: usize = 64;
const ROUNDS = 2;
const PASSES = 3;
/** An article whose duals are all under this sits out the rest of a round. */
const NEAR: f32 = 0.01;
/** The square of the constant that the bias multiplies. */
const BIAS_RATE: f32 = 0.5;
/** Mirrors FULL in ml/sparse.ts. */
const STEP: f32 = 1.0 / 2047;

function valueOf(entry: i32): v128 {
  return f32x4.splat(f32((entry << 20) >> 20) * STEP);
}

/** Moves four duals to their best values, and returns the change in their weights. A cost of 0 leaves its lane out. */
function improve(duals: usize, costs: usize, margin: v128, curvature: v128): v128 {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  const cost = v128.load(costs);
  const old = v128.load(duals);
  const side = v128.or(one, v128.and(cost, i32x4.splat(1 << 31)));
  const twice = f32x4.abs(f32x4.add(cost, cost));
  const short = f32x4.sub(one, f32x4.mul(side, margin));
  const pull = f32x4.mul(twice, f32x4.add(f32x4.mul(curvature, old), short));
  const dual = f32x4.pmax(zero, f32x4.div(pull, f32x4.add(f32x4.mul(twice, curvature), one)));
  v128.store(duals, dual);
  return f32x4.mul(side, f32x4.sub(dual, old));
}

function learnRow(
  from: usize,
  to: usize,
  weights: usize,
  duals: usize,
  costs: usize,
  offsets: usize,
  bias: usize,
  biasRate: v128,
): bool {
  const curvature = f32x4.add(f32x4.splat(1), biasRate);
  let a = f32x4.add(v128.load(offsets), v128.load(bias));
  let b = f32x4.add(v128.load(offsets, 16), v128.load(bias, 16));
  let c = f32x4.add(v128.load(offsets, 32), v128.load(bias, 32));
  let d = f32x4.add(v128.load(offsets, 48), v128.load(bias, 48));
  for (let place = from; place < to; place += 4) {
    const entry = load<i32>(place);
    const line = weights + usize(entry >>> 12) * LINE;
    const value = inline.always(valueOf(entry));
    a = multiplyAdd(v128.load(line), value, a);
    b = multiplyAdd(v128.load(line, 16), value, b);
    c = multiplyAdd(v128.load(line, 32), value, c);
    d = multiplyAdd(v128.load(line, 48), value, d);
  }
  a = inline.always(improve(duals, costs, a, curvature));
  b = inline.always(improve(duals + 16, costs + 16, b, curvature));
  c = inline.always(improve(duals + 32, costs + 32, c, curvature));
  d = inline.always(improve(duals + 48, costs + 48, d, curvature));
  v128.store(bias, multiplyAdd(a, biasRate, v128.load(bias, 0)), 0);
  v128.store(bias, multiplyAdd(b, biasRate, v128.load(bias, 16)), 16);
  v128.store(bias, multiplyAdd(c, biasRate, v128.load(bias, 32)), 32);
  v128.store(bias, multiplyAdd(d, biasRate, v128.load(bias, 48)), 48);
  if (!v128.any_true(f32x4.abs(v128.or(v128.or(a, b), v128.or(c, d))))) to = from;
  for (let place = from; place < to; place += 4) {
    const entry = load<i32>(place);
    const line = weights + usize(entry >>> 12) * LINE;
    const value = inline.always(valueOf(entry));
    v128.store(line, multiplyAdd(a, value, v128.load(line)));
    v128.store(line, multiplyAdd(b, value, v128.load(line, 16)), 16);
    v128.store(line, multiplyAdd(c, value, v128.load(line, 32)), 32);
    v128.store(line, multiplyAdd(d, value, v128.load(line, 48)), 48);
  }
  const most = f32x4.pmax(
    f32x4.pmax(v128.load(duals), v128.load(duals, 16)),
    f32x4.pmax(v128.load(duals, 32), v128.load(duals, 48)),
  );
  return v128.any_true(f32x4.gt(most, f32x4.splat(NEAR)));
}

/** Squared-hinge SVMs on unit rows, by coordinate descent in the dual. Each task has its own stretch of the last five. */
export function svmTask(
  task: i32,
  starts: usize,
  entries: usize,
  rows: i32,
  terms: i32, // with one more for the bias, which comes last
  learnsBias: i32,
  seed: u32,
  allCosts: usize,
  allOffsets: usize,
  allDuals: usize,
  allActive: usize,
  allWeights: usize,
): void {
  const first = task * rows * LANES;
  const active = at(allActive, task * rows);
  const weights = at(allWeights, task * terms * LANES);
  memory.fill(weights, 0, usize(terms) * LINE);
  memory.fill(at(allDuals, first), 0, usize(rows) * LINE);
  const bias = at(weights, (terms - 1) * LANES);
  const biasRate = f32x4.splat(learnsBias ? BIAS_RATE : 0);
  let random = seed | 1;
  for (let round = 0; round < ROUNDS; round++) {
    let count = rows;
    for (let row = 0; row < rows; row++) store<i32>(at(active, row), row);
    for (let pass = 0; pass < PASSES; pass++) {
      let kept = 0;
      for (let next = 0; next < count; next++) {
        random ^= random << 13;
        random ^= random >>> 17;
        random ^= random << 5;
        const drawn = at(active, next + i32(random % u32(count - next)));
        const row = load<i32>(drawn);
        store<i32>(drawn, load<i32>(at(active, next)));
        const from = at(entries, load<i32>(at(starts, row)));
        const to = at(entries, load<i32>(at(starts, row + 1)));
        const own = first + row * LANES;
        if (learnRow(from, to, weights, at(allDuals, own), at(allCosts, own), at(allOffsets, own), bias, biasRate))
          store<i32>(at(active, kept++), row);
      }
      count = kept;
    }
  }
}
