import type * as tf from '@tensorflow/tfjs';
import type { gatherRows, sumByRow } from '../../nn/ops/lookup';
import type { sumRows } from '../../nn/ops/product';
import { blank, integers, runEach, runGroups } from './shader';

export const gatherRowsOnGpu: typeof gatherRows.portable = (table, ids) => {
  const width = table.shape[1]!;
  const rows = blank([ids.length, width]);
  runEach('gatherRows', rows.size, {
    reads: { table, ids: integers(ids) },
    writes: { rows },
    sizes: { width },
    body: () => 'rows[i] = table[ids[i / p.width] * p.width + i % p.width];',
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
  runEach('sumByRow', table.size, {
    reads: { rows, first: integers(first), following: integers(following) },
    writes: { table },
    sizes: { width, end },
    body: () => /* wgsl */ `
      var total = 0.0;
      for (var source = first[i / p.width]; source != p.end; source = following[source]) {
        total += rows[source * p.width + i % p.width];
      }
      table[i] = total;`,
  });
  return table;
};

/** A workgroup takes a few columns, and its threads share their rows. The stock op would transpose first. */
export const sumRowsOnGpu: typeof sumRows.portable = (x): tf.Tensor => {
  const width = x.shape.at(-1)!;
  const rows = x.size / width;
  const sums = blank([width]);
  const shares = rows > 4096 ? 64 : rows > 16 ? 16 : 1;
  const columns = 256 / shares;
  runGroups(`sumRows ${shares}`, Math.ceil(width / columns), 256, {
    reads: { x },
    writes: { sums },
    sizes: { rows, width },
    shared: 'var<workgroup> totals: array<f32, 256>;',
    body: () => /* wgsl */ `
      let column = group * ${columns} + lane % ${columns};
      // Several loads at a time, since each waits long for memory.
      var total = vec4f();
      for (var row = lane / ${columns}; row < p.rows; row += ${4 * shares}) {
        let four = row + vec4u(0, 1, 2, 3) * ${shares};
        let at = min(four, vec4u(p.rows - 1)) * p.width + min(column, p.width - 1);
        total += select(vec4f(), vec4f(x[at.x], x[at.y], x[at.z], x[at.w]), four < vec4u(p.rows));
      }
      totals[lane] = dot(total, vec4f(1));
      workgroupBarrier();
      if (lane < ${columns} && column < p.width) {
        var sum = 0.0;
        for (var share = 0u; share < ${shares}; share++) { sum += totals[share * ${columns} + lane]; }
        sums[column] = sum;
      }`,
  });
  return sums;
};
