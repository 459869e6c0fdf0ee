import { allocate, floatsAt, hold, scratch, upload, zeros } from './arena';
import { multiply, pack, transposed, type Matrices } from './matrix';
import { runTasks } from './pool';

const ARTICLES_A_TASK = 4;

export interface BiGruArrays {
  x: Float32Array; // [articles, steps, inputWidth]
  input: Float32Array; // [2, inputWidth, 3 width]
  state: Float32Array; // [2, width, 3 width]
  bias: Float32Array; // [2, 4, width]
}

/** Moves between padded batches and the kernels' layout, where tokens lie end to end. */
function tokenLayout(lengths: Int32Array, steps: number) {
  const starts = new Int32Array(lengths.length + 1);
  lengths.forEach((length, i) => (starts[i + 1] = starts[i]! + length));
  const tokens = starts[lengths.length]!;
  return {
    starts,
    tokens,
    unpad(padded: Float32Array, width: number): number {
      const pointer = allocate(tokens * width);
      const rows = floatsAt(pointer, tokens * width);
      lengths.forEach((length, i) =>
        rows.set(padded.subarray(i * steps * width, (i * steps + length) * width), starts[i]! * width),
      );
      return pointer;
    },
    pad(rows: Float32Array, width: number): Float32Array {
      const padded = new Float32Array(lengths.length * steps * width);
      lengths.forEach((_, i) =>
        padded.set(rows.subarray(starts[i]! * width, starts[i + 1]! * width), i * steps * width),
      );
      return padded;
    },
  };
}

/** The whole two-way recurrence on the SIMD threads, with a function for its gradients if `forGradient`. */
export function simdBiGru(arrays: BiGruArrays, lengths: Int32Array, steps: number, forGradient: boolean) {
  const width = arrays.bias.length / 8;
  const inputWidth = arrays.input.length / (6 * width);
  const { starts, tokens, pad, unpad } = tokenLayout(lengths, steps);
  const tasks = 2 * Math.ceil(lengths.length / ARTICLES_A_TASK);
  const both = (pointer: number, rows: number, columns: number): Matrices => ({ pointer, count: 2, rows, columns });

  const forward = hold(() => {
    const sizes = [upload(starts), lengths.length, width];
    const x: Matrices = { pointer: unpad(arrays.x, inputWidth), count: 1, rows: tokens, columns: inputWidth };
    const input = both(upload(arrays.input), inputWidth, 3 * width);
    const state = both(upload(arrays.state), width, 3 * width);
    const keptRows = forGradient ? 2 * tokens : tasks;
    const previous = both(allocate(keptRows * width), tokens, width);
    const kept = allocate(keptRows * 4 * width);
    const states = allocate(tokens * 2 * width);
    scratch(() => {
      const [inputWeights, stateWeights] = [pack(input), pack(state)];
      runTasks(
        'gruForwardTask',
        tasks,
        [
          sizes,
          [x.pointer, inputWidth, inputWeights.pointer, inputWeights.step, allocate(2 * tokens * 3 * width)],
          [stateWeights.pointer, stateWeights.step, upload(arrays.bias)],
          [Number(forGradient), previous.pointer, kept, states, zeros(tasks * 16 * width)],
        ].flat(),
      );
    });
    return { sizes, x, input, state, previous, kept, states };
  });

  /** leftᵀ · dGates, and the sums of dGates' columns. */
  const weightGradient = (left: Matrices, dGates: Matrices) =>
    scratch(() => {
      const packed = pack(dGates);
      const ones = { pointer: upload(new Float32Array(tokens).fill(1)), count: 1, rows: 1, columns: tokens };
      return { weights: multiply(transposed(left), packed).slice(), sums: multiply(ones, packed).slice() };
    });

  function gradients(dStates: Float32Array): BiGruArrays {
    const { sizes, x, input, state, previous, kept } = forward();
    return scratch(() => {
      const dFromInput = both(allocate(2 * tokens * 3 * width), tokens, 3 * width);
      const dFromState = both(allocate(2 * tokens * 3 * width), tokens, 3 * width);
      const weights = pack(transposed(state));
      const inputs = [unpad(dStates, 2 * width), weights.pointer, weights.step, previous.pointer, kept];
      const outputs = [dFromInput.pointer, dFromState.pointer, zeros(tasks * 20 * width)];
      runTasks('gruBackwardTask', tasks, [...sizes, ...inputs, ...outputs]);

      const dInput = weightGradient(x, dFromInput);
      const dState = weightGradient(previous, dFromState);
      const dX = multiply(dFromInput, pack(transposed(input)));
      for (let i = 0, half = dX.length / 2; i < half; i++) dX[i]! += dX[half + i]!;
      const bias = new Float32Array(8 * width);
      for (const direction of [0, 1]) {
        const end = (direction + 1) * 3 * width;
        bias.set(dInput.sums.subarray(end - 3 * width, end), direction * 4 * width);
        bias.set(dState.sums.subarray(end - width, end), (direction * 4 + 3) * width);
      }
      return { x: pad(dX, inputWidth), input: dInput.weights, state: dState.weights, bias };
    });
  }

  return { states: pad(floatsAt(forward().states, tokens * 2 * width), 2 * width), gradients };
}
