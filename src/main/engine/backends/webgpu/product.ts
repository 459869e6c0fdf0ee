import * as tf from '@tensorflow/tfjs';
import type { product } from '../../nn/ops/product';
import { sumRowsOnGpu } from './rows';
import { blank, runGroups } from './shader';

// A workgroup of 16 × 16 threads makes a tile of 64 × 64 results, from 16 terms of each at a time.
const TILE = 64;
const TERMS = 16;
/** A weight's gradient has few results with many terms. Those are summed in parts, so that the whole GPU has work. */
const ENOUGH_GROUPS = 512;
const LEAST_TERMS_A_PART = 128;
/** A shorter sum is over sooner than its parts could be added up. */
const LEAST_TERMS_TO_PART = 512;

/** WGSL for four neighbouring rows of `a`, or columns of `b`, at one term. Terms past the end are zero. */
const loader = (side: 'a' | 'b') => /* wgsl */ `
  fn ${side}Four(start: u32, first: u32, term: u32, end: u32) -> vec4f {
    let lines = first + vec4u(0, 1, 2, 3);
    let at = start + min(lines, vec4u(p.${side}Lines - 1)) * p.${side}LineStride + min(term, end - 1) * p.${side}TermStride;
    return select(vec4f(), vec4f(${side}[at.x], ${side}[at.y], ${side}[at.z], ${side}[at.w]), term < end);
  }`;

const SHARED = /* wgsl */ `
  // A row of 17, so that the threads that fill a column use different banks.
  var<workgroup> aTile: array<vec4f, ${TERMS * 17}>;
  var<workgroup> bTile: array<vec4f, ${TERMS * 17}>;
  ${loader('a')}
  ${loader('b')}
  fn store(start: u32, row: u32, column: u32, four: vec4f) {
    if (row >= p.aLines) { return; }
    for (var k = 0u; k < 4; k++) {
      if (column + k < p.bLines) { sums[start + row * p.bLines + column + k] = four[k]; }
    }
  }`;

const BODY = /* wgsl */ `
  let across = (p.bLines + ${TILE - 1}) / ${TILE};
  let down = (p.aLines + ${TILE - 1}) / ${TILE};
  let left = group % across * ${TILE};
  let top = group / across % down * ${TILE};
  let sheet = group / (across * down);
  let begin = sheet / p.batch * p.span;
  let end = min(begin + p.span, p.terms);
  let own = vec2u(lane % 16, lane / 16);
  // (term, four lines), such that neighbouring threads read neighbouring memory.
  let aPlace = select(own.yx, own, p.aTermStride == 1);
  let bPlace = select(own.yx, own, p.bTermStride == 1);
  let aStart = sheet % p.batch * p.aBatchStride;
  let bStart = sheet % p.batch * p.bBatchStride;

  var aNext = aFour(aStart, top + 4 * aPlace.y, begin + aPlace.x, end);
  var bNext = bFour(bStart, left + 4 * bPlace.y, begin + bPlace.x, end);
  var rows = mat4x4f();
  for (var term = begin; term < end; term += ${TERMS}) {
    aTile[aPlace.x * 17 + aPlace.y] = aNext;
    bTile[bPlace.x * 17 + bPlace.y] = bNext;
    workgroupBarrier();
    aNext = aFour(aStart, top + 4 * aPlace.y, term + ${TERMS} + aPlace.x, end);
    bNext = bFour(bStart, left + 4 * bPlace.y, term + ${TERMS} + bPlace.x, end);
    for (var k = 0u; k < ${TERMS}; k++) {
      let x = aTile[k * 17 + own.y];
      let y = bTile[k * 17 + own.x];
      rows[0] += x[0] * y; rows[1] += x[1] * y; rows[2] += x[2] * y; rows[3] += x[3] * y;
    }
    workgroupBarrier();
  }
  ${[0, 1, 2, 3].map((k) => `store(sheet * p.aLines * p.bLines, top + 4 * own.y + ${k}, left + 4 * own.x, rows[${k}]);`).join('\n')}`;

function layoutOf({ shape, rank }: tf.Tensor, termsLast: boolean) {
  const [height, width] = shape.slice(-2) as [number, number];
  const [lines, terms, lineStride, termStride] = termsLast ? [height, width, width, 1] : [width, height, 1, width];
  return { lines, terms, lineStride, termStride, batchStride: rank > 2 ? height * width : 0 };
}

/** One shader for every shape, where the stock op compiles another for many of them. */
export const productOnGpu: typeof product.portable = (a, b, { transposeA, transposeB } = {}) => {
  const [left, right] = [layoutOf(a, !transposeA), layoutOf(b, Boolean(transposeB))];
  const lead = (a.rank > b.rank ? a : b).shape.slice(0, -2);
  const batch = tf.util.sizeFromShape(lead);
  const tiles = batch * Math.ceil(left.lines / TILE) * Math.ceil(right.lines / TILE);
  const most = left.terms < LEAST_TERMS_TO_PART ? 1 : left.terms / LEAST_TERMS_A_PART;
  const wanted = Math.max(1, Math.floor(Math.min(ENOUGH_GROUPS / tiles, most)));
  const span = TERMS * Math.ceil(left.terms / wanted / TERMS);
  const parts = Math.ceil(left.terms / span);

  const shape = [...lead, left.lines, right.lines];
  const sums = blank(parts > 1 ? [parts, tf.util.sizeFromShape(shape)] : shape);
  runGroups('product', parts * tiles, 256, {
    reads: { a, b },
    writes: { sums },
    sizes: {
      batch,
      span,
      terms: left.terms,
      aLines: left.lines,
      aLineStride: left.lineStride,
      aTermStride: left.termStride,
      aBatchStride: left.batchStride,
      bLines: right.lines,
      bLineStride: right.lineStride,
      bTermStride: right.termStride,
      bBatchStride: right.batchStride,
    },
    shared: SHARED,
    body: () => BODY,
  });
  return parts > 1 ? tf.reshape(sumRowsOnGpu(sums), shape) : sums;
};
