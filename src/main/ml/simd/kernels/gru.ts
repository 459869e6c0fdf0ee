import { at, flushTiny, gateOf, multiplyAdd, oneMinus, tanh } from './lanes';
import { addScaled } from './rows';

/** Writes the next state, and keeps r, u, n and the state's share of n for the gradient. */
export function gatesForward(
  fromInput: usize,
  fromState: usize,
  bias: usize,
  previous: usize,
  kept: usize,
  next: usize,
  width: i32,
): void {
  const gate = at(0, width);
  // Two short loops, because the processor can then overlap their rounds. r and u lie side by side.
  for (let column = 0; column < 2 * width; column += 4) {
    const j = at(0, min(column, 2 * width - 4));
    const sum = f32x4.add(f32x4.add(v128.load(fromInput + j), v128.load(fromState + j)), v128.load(bias + j));
    v128.store(kept + j, inline.always(gateOf(sum)));
  }
  for (let column = 0; column < width; column += 4) {
    const j = at(0, min(column, width - 4));
    const share = f32x4.add(v128.load(fromState + 2 * gate + j), v128.load(bias + 3 * gate + j));
    const own = f32x4.add(v128.load(fromInput + 2 * gate + j), v128.load(bias + 2 * gate + j));
    const n = inline.always(tanh(multiplyAdd(v128.load(kept + j), share, own)));
    v128.store(next + j, multiplyAdd(v128.load(kept + gate + j), f32x4.sub(v128.load(previous + j), n), n));
    v128.store(kept + 2 * gate + j, n);
    v128.store(kept + 3 * gate + j, share);
  }
}

export function gatesBackward(
  dOutput: usize,
  carried: usize,
  kept: usize,
  previous: usize,
  dFromInput: usize,
  dFromState: usize,
  dPrevious: usize,
  width: i32,
): void {
  const gate = at(0, width);
  for (let column = 0; column < width; column += 4) {
    const j = at(0, min(column, width - 4));
    const r = v128.load(kept + j);
    const u = v128.load(kept + j + gate);
    const n = v128.load(kept + j + 2 * gate);
    const dNext = flushTiny(f32x4.add(v128.load(dOutput + j), v128.load(carried + j)));
    const dCandidate = f32x4.mul(dNext, oneMinus(u));
    const dN = flushTiny(f32x4.mul(dCandidate, oneMinus(f32x4.mul(n, n))));
    const dShare = f32x4.mul(dN, r);
    const dR = f32x4.mul(f32x4.mul(dShare, oneMinus(r)), v128.load(kept + j + 3 * gate));
    const dU = f32x4.mul(f32x4.mul(dCandidate, u), f32x4.sub(v128.load(previous + j), n));
    v128.store(dFromInput + j, dR);
    v128.store(dFromInput + j + gate, dU);
    v128.store(dFromInput + j + 2 * gate, dN);
    v128.store(dFromState + j, dR);
    v128.store(dFromState + j + gate, dU);
    v128.store(dFromState + j + 2 * gate, dShare);
    v128.store(dPrevious + j, f32x4.mul(dNext, u));
  }
}

/** Adds one row's share to the bias's gradient [4, width]. */
export function addToBias(dBias: usize, dFromInput: usize, dFromState: usize, width: i32): void {
  addScaled(dBias, dFromInput, 1, 3 * width);
  addScaled(at(dBias, 3 * width), at(dFromState, 2 * width), 1, width);
}
