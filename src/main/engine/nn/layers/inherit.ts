import { Problem } from '../../../../shared/problem';
import type { Parent, StoredArray } from '../../kinds/kind';
import type { Arrays } from '../training/arrays';

/** `own`, with the parent's row wherever it has one. */
function withRows(own: StoredArray, old: StoredArray, places: number[]): StoredArray {
  const width = own.values.length / places.length;
  const values = own.values.slice();
  places.forEach(
    (place, row) => place >= 0 && values.set(old.values.subarray(place * width, (place + 1) * width), row * width),
  );
  return { ...own, values };
}

/** The parent's labels keep their neighbours, less any that are gone. */
function withEdges(own: StoredArray, old: StoredArray, places: number[]): StoredArray {
  const values = own.values.slice();
  places.forEach((place, row) => {
    if (place < 0) return;
    const weights = places.map((other) => (other < 0 ? 0 : old.values[place * old.shape[0]! + other]!));
    const total = weights.reduce((a, b) => a + b);
    values.set(
      weights.map((weight) => weight / total),
      row * places.length,
    );
  });
  return { ...own, values };
}

/** A new word starts as the unknown one, which is what the parent read it as. */
export function inheritEmbedding({ arrays: { embedding } }: Parent, words: number): StoredArray {
  const [known, size] = embedding!.shape as [number, number];
  const places = Array.from({ length: words }, (_, word) => (word < known ? word : 0));
  return withRows({ shape: [words, size], values: new Float32Array(words * size) }, embedding!, places);
}

/** The parent's weights, and fresh ones for the labels that it lacks. */
export function inheritWeights(fresh: Arrays, { arrays, places }: Parent, byLabel: string[]): Arrays {
  const entries = Object.entries(fresh).map(([name, own]): [string, StoredArray] => {
    const old = arrays[name];
    const sizeOf = ({ shape }: StoredArray) =>
      name === 'mixing' ? '' : shape.slice(byLabel.includes(name) ? 1 : 0).join();
    if (!old || sizeOf(old) !== sizeOf(own)) throw new Problem('sizesFixedByParent');
    if (name === 'mixing') return [name, withEdges(own, old, places)];
    return [name, byLabel.includes(name) ? withRows(own, old, places) : old];
  });
  return Object.fromEntries(entries);
}
