// Linear SVMs as a model file holds them, and as a fine-tuning inherits them.
import { BIAS, type SvmProblem, type Svms } from '../../ml/learn/svm';
import { rowsOf, transposed } from '../../ml/sparse';
import type { Parameters, Parent } from './kind';
import { floatsIn, sparseRowsIn, storedLists } from './stored-list';

/** Puts margins on about the scale of a network's logits. */
export const LOGITS_A_MARGIN = 5;

/** Works in place. */
export function logitsFrom(margins: Float32Array): Float32Array {
  for (let label = 0; label < margins.length; label++) margins[label]! *= LOGITS_A_MARGIN;
  return margins;
}

export const packSvms = ({ weights, biases }: Svms) => storedLists({ ...weights, biases });

export const svmsIn = (arrays: Parameters['arrays']): Svms => ({
  weights: sparseRowsIn(arrays),
  biases: floatsIn(arrays, 'biases'),
});

export function priorFrom({ arrays, places }: Pick<Parent, 'arrays' | 'places'>): SvmProblem['prior'] {
  const { weights, biases } = svmsIn(arrays);
  const rows = rowsOf(transposed(rowsOf(weights), biases.length));
  return {
    rows: places.map((place) => rows[place] ?? new Int32Array()),
    biases: Float32Array.from(places, (place) => biases[place] ?? BIAS),
  };
}
