import type { SparseRows } from '../../ml/sparse';
import type { Parameters, StoredArray } from './kind';

export const storedList = (values: StoredArray['values']): StoredArray => ({ shape: [values.length], values });

export const storedLists = (lists: Record<string, StoredArray['values']>): Parameters['arrays'] =>
  Object.fromEntries(Object.entries(lists).map(([name, values]) => [name, storedList(values)]));

export function floatsIn(arrays: Parameters['arrays'], name: string, length?: number): Float32Array {
  const values = arrays[name]?.values;
  if (values instanceof Float32Array && values.length === (length ?? values.length)) return values;
  throw new Error(`its ${name} do not fit`);
}

export function integersIn(arrays: Parameters['arrays'], name: string): Int32Array {
  const values = arrays[name]?.values;
  if (values instanceof Int32Array) return values;
  throw new Error(`its ${name} do not fit`);
}

/** A model file may come from anyone, and a row that ran backward or past the end would be read for ever. */
export function sparseRowsIn(arrays: Parameters['arrays']): SparseRows {
  const [starts, entries] = [integersIn(arrays, 'starts'), integersIn(arrays, 'entries')];
  if (starts.some((start, row) => start < (starts[row - 1] ?? 0) || start > entries.length))
    throw new Error('its rows do not fit');
  return { starts, entries };
}
