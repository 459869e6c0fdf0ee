// Sparse rows in four bytes an entry: 20 bits of column, and a signed 12-bit value that counts in steps.

export interface SparseRows {
  starts: Int32Array;
  entries: Int32Array;
}

export const MOST_COLUMNS = 2 ** 20;
/** The largest value, in steps. A unit vector's values count in steps of 1 / this. */
export const FULL = 2047;

export const entryOf = (column: number, steps: number) =>
  (column << 12) | (Math.max(-FULL, Math.min(FULL, Math.round(steps))) & 0xfff);
export const columnOf = (entry: number) => entry >>> 12;
export const stepsOf = (entry: number) => (entry << 20) >> 20;

export const rowOf = ({ starts, entries }: SparseRows, row: number) => entries.subarray(starts[row], starts[row + 1]);

/** Makes a row of each column. */
export function transposed(rows: Int32Array[], columns: number): SparseRows {
  const starts = new Int32Array(columns + 1);
  for (const row of rows) for (let i = 0; i < row.length; i++) starts[columnOf(row[i]!) + 1]!++;
  for (let column = 0; column < columns; column++) starts[column + 1]! += starts[column]!;
  const [entries, next] = [new Int32Array(starts[columns]!), starts.slice()];
  rows.forEach((row, index) => {
    for (let i = 0; i < row.length; i++) entries[next[columnOf(row[i]!)]!++] = (index << 12) | (row[i]! & 0xfff);
  });
  return { starts, entries };
}

export const rowsOf = (matrix: SparseRows) =>
  Array.from({ length: matrix.starts.length - 1 }, (_, row) => rowOf(matrix, row));

/** Adds a unit vector times a matrix to `sums`. `step` is the size of one of the matrix's steps. */
export function addProduct(sums: Float32Array, vector: Int32Array, { starts, entries }: SparseRows, step: number) {
  for (let i = 0; i < vector.length; i++) {
    const row = columnOf(vector[i]!);
    const factor = (stepsOf(vector[i]!) * step) / FULL;
    for (let at = starts[row]!, end = starts[row + 1]!; at < end; at++) {
      const entry = entries[at]!;
      sums[entry >>> 12]! += factor * ((entry << 20) >> 20);
    }
  }
}

/** A vector's `most` largest entries, by size. Ties at the last place are left out. */
export function largest(vector: Int32Array, most: number): Int32Array {
  if (vector.length <= most) return vector;
  const tally = new Int32Array(FULL + 2);
  for (let i = 0; i < vector.length; i++) tally[Math.abs(stepsOf(vector[i]!))]!++;
  let [bar, length] = [FULL + 1, 0];
  while (length + tally[bar]! <= most) length += tally[bar--]!;
  const kept = new Int32Array(length);
  for (let i = 0, next = 0; next < length; i++) if (Math.abs(stepsOf(vector[i]!)) > bar) kept[next++] = vector[i]!;
  return kept;
}

/** The places of the `count` highest values above `floor`, highest first. */
export function highest(values: Float32Array, count: number, floor = -Infinity): number[] {
  const places: number[] = [];
  let bar = floor;
  for (let i = 0; i < values.length; i++) {
    const value = values[i]!;
    if (value <= bar) continue;
    let at = Math.min(places.length, count - 1);
    for (; at > 0 && values[places[at - 1]!]! < value; at--) places[at] = places[at - 1]!;
    places[at] = i;
    if (places.length === count) bar = values[places[count - 1]!]!;
  }
  return places;
}
