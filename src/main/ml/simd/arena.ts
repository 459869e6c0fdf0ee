import { FIRST_FREE_BYTE, memory } from './pool';

const PAGE = 65536;
const ALIGNMENT = 64;

// The kernels' memory is handed out in order, and given back through `scratch` and `hold`.
let top = FIRST_FREE_BYTE;
let holder: object | undefined;

/** Room for `count` floats or integers, holding whatever was there before. */
export function allocate(count: number): number {
  const pointer = top;
  const end = top + Math.ceil((count * 4) / ALIGNMENT) * ALIGNMENT;
  if (end > memory.buffer.byteLength) memory.grow(Math.ceil((end - memory.buffer.byteLength) / PAGE));
  top = end;
  return pointer;
}

export const floatsAt = (pointer: number, count: number) => new Float32Array(memory.buffer, pointer, count);
export const integersAt = (pointer: number, count: number) => new Int32Array(memory.buffer, pointer, count);

export function zeros(count: number): number {
  const pointer = allocate(count);
  floatsAt(pointer, count).fill(0);
  return pointer;
}

export function upload(values: Float32Array | Int32Array): number {
  const pointer = allocate(values.length);
  (values instanceof Int32Array ? integersAt : floatsAt)(pointer, values.length).set(values);
  return pointer;
}

/** Runs an action, and gives back the memory that it took. */
export function scratch<T>(action: () => T): T {
  const before = top;
  try {
    return action();
  } finally {
    top = before;
  }
}

/** Runs an action whose memory stays until another owner holds some, as a forward pass's must for its gradient. */
export function hold<T>(owner: object, action: () => T): T {
  if (holder !== owner) [holder, top] = [owner, FIRST_FREE_BYTE];
  return action();
}

export const isHeldBy = (owner: object) => holder === owner;
