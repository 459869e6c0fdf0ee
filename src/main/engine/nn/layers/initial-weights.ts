import { countCells } from '../../../../shared/examples';
import type { Random } from '../../../../shared/random';
import type { StoredArray } from '../../kinds/kind';
import { storedList } from '../../kinds/stored-list';

export const filled = (shape: number[], draw?: () => number): StoredArray => {
  const values = new Float32Array(shape.reduce((a, b) => a * b, 1));
  return { shape, values: draw ? values.map(draw) : values };
};

/** Uniform within ±1/√fanIn. */
export const uniform = (shape: number[], fanIn: number, random: Random) =>
  filled(shape, () => (2 * random() - 1) / Math.sqrt(fanIn));

/** A matrix or filter whose outputs are about as large as its inputs. Its last axis is the outputs. */
export const scaleKeeping = (shape: number[], random: Random) =>
  uniform(shape, shape.slice(0, -1).reduce((a, b) => a * b) / 3, random);

/** The log-odds of each label's frequency. */
export const priorBias = (train: { cells: Uint8Array }[], labels: number) =>
  storedList(
    Float32Array.from(countCells(train, labels), (count) => Math.log((count + 1) / (train.length - count + 1))),
  );
