import type * as tf from '@tensorflow/tfjs';
import type { gatherRows, sumByRow } from '../../nn/ops/lookup';
import type { sumRows } from '../../nn/ops/product';
import { blank, integers, runEach } from './shader';

const ROWS_A_SUM = 64;

export const gatherRowsOnGpu: typeof gatherRows.portable = (table, ids) => {
  const width = table.shape[1]!;
  const rows = blank([ids.length, width]);
  runEach(rows.size, {
    reads: { table, ids: integers(ids) },
    writes: { rows },
    sizes: { width },
    body: 'rows[i] = table[ids[i / p.width] * p.width + i % p.width];',
  });
  return rows;
};

/** Each row of the table walks a chain of its own sources, which needs no atomics and so repeats exactly. */
export const sumByRowOnGpu: typeof sumByRow.portable = (rows, ids, tableRows) => {
  const end = ids.length;
  const first = new Int32Array(tableRows).fill(end);
  const following = ids.map((id, source) => {
    const next = first[id]!;
    first[id] = source;
    return next;
  });
  const width = rows.shape[1]!;
  const table = blank([tableRows, width]);
  runEach(table.size, {
    reads: { rows, first: integers(first), following: integers(following) },
    writes: { table },
    sizes: { width, end },
    body: /* wgsl */ `
      var total = 0.0;
      for (var source = first[i / p.width]; source != p.end; source = following[source]) {
        total += rows[source * p.width + i % p.width];
      }
      table[i] = total;`,
  });
  return table;
};

/** Sums in rounds, where the stock op would transpose first. */
export const sumRowsOnGpu: typeof sumRows.portable = (x): tf.Tensor => {
  const width = x.shape.at(-1)!;
  const rows = x.size / width;
  const sums = blank(rows > ROWS_A_SUM ? [Math.ceil(rows / ROWS_A_SUM), width] : [width]);
  runEach(sums.size, {
    reads: { x },
    writes: { sums },
    sizes: { rows, width },
    body: /* wgsl */ `
      let start = (i / p.width) * ${ROWS_A_SUM};
      var total = 0.0;
      for (var row = start; row < min(start + ${ROWS_A_SUM}, p.rows); row++) { total += x[row * p.width + i % p.width]; }
      sums[i] = total;`,
  });
  return sums.rank > 1 ? sumRowsOnGpu(sums) : sums;
};
