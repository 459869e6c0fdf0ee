// How the threads of a recurrence share the product of its state and its weights.
import type * as tf from '@tensorflow/tfjs';
import { blank, gpuVendor, mostLanes, runEach } from './shader';

const MOST_SHARES = 3;
/** A step mostly waits for its weights. An NVIDIA core has registers enough to keep this many of them from step to step. */
const WEIGHTS_IN_REGISTERS = 46_000;

/** The terms of a sum are taken four at a time, and each thread of a unit has `span` such fours for each gate. */
export function sharing(width: number, count: number) {
  const shares = Math.min(MOST_SHARES, Math.floor(mostLanes() / width));
  return { width, count, shares, lanes: shares * width, span: Math.ceil(width / 4 / shares) };
}

type Sharing = ReturnType<typeof sharing>;

export const constantsOf = ({ width, count, shares, span }: Sharing) =>
  `const width = ${width}u; const count = ${count}u; const shares = ${shares}u; const span = ${span}u;`;

/** The weights as [direction, span, gate, lane] fours, padded with zeros, so that neighbouring threads read neighbouring memory. */
export function packed(
  weights: tf.Tensor,
  { width, count, lanes, span }: Sharing,
  pass: 'forward' | 'backward',
): tf.Tensor {
  const fours = blank([2, span * count, lanes, 4]);
  const [termStride, unitStride] = pass === 'forward' ? [count * width, 1] : [1, count * width];
  runEach('packRecurrence', fours.size, {
    reads: { weights },
    writes: { fours },
    sizes: { width, count, lanes, span, termStride, unitStride },
    body: () => /* wgsl */ `
      let own = i / 4 % p.lanes;
      let line = i / 4 / p.lanes;
      let term = (own / p.width * p.span + line / p.count % p.span) * 4 + i % 4;
      let start = (line / p.count / p.span * p.width * p.count + line % p.count) * p.width;
      fours[i] = select(0.0, weights[start + min(term, p.width - 1) * p.termStride + own % p.width * p.unitStride], term < p.width);`,
  });
  return fours;
}

/** WGSL that loads weights `before` the steps, and that adds up each gate's `total` in a step. Written out, so that loads overlap. */
export function weightedSums({ count, lanes, span }: Sharing, termsOf: (gate: number) => string) {
  const kept = gpuVendor() === 'nvidia' ? Math.floor(WEIGHTS_IN_REGISTERS / 4 / lanes) : 0;
  const lines = Array.from({ length: span * count }, (_, line) => line);
  const load = (line: number) => `weights[(direction * ${lines.length} + ${line}) * ${lanes} + lane]`;
  const add = (line: number) =>
    `total[${line % count}] += dot(fourOf(${termsOf(line % count)}[share * span + ${Math.floor(line / count)}]), ${line < kept ? `w${line}` : load(line)});`;
  return {
    before: lines
      .slice(0, kept)
      .map((line) => `let w${line} = ${load(line)};`)
      .join('\n'),
    sums: `var total = vec${count}f(); ${lines.map(add).join('\n')}`,
  };
}
