import { at, flushTiny, gateOf, multiplyAdd, oneMinus, tanh } from './lanes';

/** Writes the next state and memory, and keeps i, f, g, o and the earlier memory for the gradient. */
export function lstmForward(
  fromInput: usize,
  fromState: usize,
  bias: usize,
  cellMemory: usize,
  kept: usize,
  next: usize,
  width: i32,
): void {
  const gate = at(0, width);
  memory.copy(kept + 4 * gate, cellMemory, gate);
  for (let which = 0; which < 4; which++) {
    for (let column = 0; column < width; column += 4) {
      const j = at(0, which * width + min(column, width - 4));
      const sum = f32x4.add(f32x4.add(v128.load(fromInput + j), v128.load(fromState + j)), v128.load(bias + j));
      v128.store(kept + j, which === 2 ? inline.always(tanh(sum)) : inline.always(gateOf(sum)));
    }
  }
  for (let column = 0; column < width; column += 4) {
    const j = at(0, min(column, width - 4));
    const added = f32x4.mul(v128.load(kept + j), v128.load(kept + 2 * gate + j));
    const now = multiplyAdd(v128.load(kept + gate + j), v128.load(kept + 4 * gate + j), added);
    v128.store(cellMemory + j, now);
    v128.store(next + j, f32x4.mul(v128.load(kept + 3 * gate + j), inline.always(tanh(now))));
  }
}

/** `dMemory` holds the later step's gradient of the memory, and then this one's. `room` is one row. */
export function lstmBackward(
  dOutput: usize,
  carried: usize,
  kept: usize,
  dMemory: usize,
  dGates: usize,
  room: usize,
  width: i32,
): void {
  const gate = at(0, width);
  memory.copy(room, dMemory, gate);
  for (let column = 0; column < width; column += 4) {
    const j = at(0, min(column, width - 4));
    const i = v128.load(kept + j);
    const f = v128.load(kept + j + gate);
    const g = v128.load(kept + j + 2 * gate);
    const o = v128.load(kept + j + 3 * gate);
    const before = v128.load(kept + j + 4 * gate);
    const squashed = inline.always(tanh(multiplyAdd(f, before, f32x4.mul(i, g))));
    const dOpen = f32x4.mul(flushTiny(f32x4.add(v128.load(dOutput + j), v128.load(carried + j))), o);
    const dNow = flushTiny(multiplyAdd(dOpen, oneMinus(f32x4.mul(squashed, squashed)), v128.load(room + j)));
    const dAdded = f32x4.mul(dNow, i);
    const dBefore = f32x4.mul(dNow, f);
    v128.store(dGates + j, f32x4.mul(f32x4.mul(dAdded, g), oneMinus(i)));
    v128.store(dGates + j + gate, f32x4.mul(f32x4.mul(dBefore, before), oneMinus(f)));
    v128.store(dGates + j + 2 * gate, f32x4.mul(dAdded, oneMinus(f32x4.mul(g, g))));
    v128.store(dGates + j + 3 * gate, f32x4.mul(f32x4.mul(dOpen, squashed), oneMinus(o)));
    v128.store(dMemory + j, dBefore);
  }
}
