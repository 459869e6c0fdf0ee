import { allocate, floatsAt, hold, scratch, upload, zeros } from './arena';
import { multiply, pack, transposed, type Matrices } from './matrix';
import { runTasks } from './pool';
import { distinctWords, tokenLayout } from './token-layout';

// These mirror kernels/recurrence.ts.
const ARTICLES_A_TASK = 4;
const SCRATCH_ROWS = 32;
const LSTM_GATES = 4;

export interface RecurrenceArrays {
  x: Float32Array; // [articles, steps, inputWidth]
  input: Float32Array; // [2, inputWidth, gates × width]
  state: Float32Array; // [2, width, gates × width]
  bias: Float32Array; // [2, 4, width]
}

/** Views of the kernels' memory, with a row for each token and none for padding. */
export interface GateGradients {
  x: Float32Array; // [tokens, inputWidth]
  previous: Float32Array; // [2, tokens, width]
  dFromInput: Float32Array; // [2, tokens, gates × width]
  dFromState: Float32Array; // [2, tokens, gates × width]
}

function uploadRows(values: Float32Array, width: number, rows: Int32Array): number {
  const pointer = allocate(rows.length * width);
  const to = floatsAt(pointer, rows.length * width);
  rows.forEach((row, i) => to.set(values.subarray(row * width, (row + 1) * width), i * width));
  return pointer;
}

/**
 * The whole two-way GRU or LSTM on the SIMD threads.
 * Given `words`, each word is projected only once and nothing is kept, so there can be no gradient.
 */
export function simdRecurrence(arrays: RecurrenceArrays, lengths: Int32Array, steps: number, words?: Int32Array) {
  const width = arrays.bias.length / 8;
  const gates = arrays.state.length / (2 * width * width);
  const inputWidth = arrays.input.length / (2 * gates * width);
  const { starts, tokens, places, pad } = tokenLayout(lengths, steps);
  const inputs = words ? distinctWords(places, words) : { places, rows: places.map((_, token) => token) };
  const stateCount = lengths.length * steps * 2 * width;
  const tasks = 2 * Math.ceil(lengths.length / ARTICLES_A_TASK);
  const weights = (values: Float32Array, rows: number): Matrices => ({
    pointer: upload(values),
    count: 2,
    rows,
    columns: gates * width,
  });

  const forward = hold(() => {
    const sizes = [upload(starts), lengths.length, width, gates];
    const x = {
      pointer: uploadRows(arrays.x, inputWidth, inputs.places),
      count: 1,
      rows: inputs.places.length,
      columns: inputWidth,
    };
    const keptRows = words ? tasks : 2 * tokens;
    const [previous, kept, states] = [
      allocate(keptRows * width),
      allocate(keptRows * (gates + 1) * width),
      allocate(stateCount),
    ];
    scratch(() => {
      const fromInput = [multiply(x, pack(weights(arrays.input, inputWidth))).byteOffset, x.rows, upload(inputs.rows)];
      const { pointer, step } = pack(weights(arrays.state, width));
      const outputs = [Number(!words), previous, kept, states, steps, zeros(tasks * SCRATCH_ROWS * width)];
      runTasks('recurForwardTask', tasks, [...sizes, ...fromInput, pointer, step, upload(arrays.bias), ...outputs]);
    });
    return { sizes, x, previous, kept, states };
  });

  /** The views are valid only during `finish`. */
  function backward<T>(dStates: Float32Array, finish: (gradients: GateGradients) => T): T {
    const { sizes, x, previous, kept } = forward();
    return scratch(() => {
      const size = 2 * tokens * gates * width;
      const dFromState = allocate(size);
      const dFromInput = gates === LSTM_GATES ? dFromState : allocate(size);
      const { pointer, step } = pack(transposed(weights(arrays.state, width)));
      const given = [uploadRows(dStates, 2 * width, places), pointer, step, previous, kept];
      runTasks('recurBackwardTask', tasks, [
        ...sizes,
        ...given,
        dFromInput,
        dFromState,
        zeros(tasks * SCRATCH_ROWS * width),
      ]);
      return finish({
        x: floatsAt(x.pointer, tokens * inputWidth),
        previous: floatsAt(previous, 2 * tokens * width),
        dFromInput: floatsAt(dFromInput, size),
        dFromState: floatsAt(dFromState, size),
      });
    });
  }

  // A view too, valid until the next recurrence.
  const states = floatsAt(forward().states, stateCount);
  lengths.forEach((length, i) => states.fill(0, (i * steps + length) * 2 * width, (i + 1) * steps * 2 * width));
  return { states, tokens, pad, backward };
}
