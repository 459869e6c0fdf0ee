// A ranker holds the hashes of the terms of each tag's name. Those of a deleted tag are taken out.
import { columnOf, rowsOf, transposed } from '../../ml/sparse';
import { integersIn, sparseRowsIn, storedLists } from '../kinds/stored-list';
import { prefixed, unprefixed, type Arrays } from '../nn/training/arrays';

export function withoutDeletedNames(arrays: Arrays, isKept: boolean[]): Arrays {
  if (!arrays['names/starts'] || isKept.every(Boolean)) return arrays;
  const terms = integersIn(arrays, 'terms').slice();
  const byLabel = rowsOf(transposed(rowsOf(sparseRowsIn(unprefixed('names/', arrays))), isKept.length));
  const kept = transposed(
    byLabel.map((row, label) => (isKept[label] ? row : new Int32Array())),
    terms.length,
  );
  // A term that the articles taught stays, as any word of theirs does.
  const uses = [kept, sparseRowsIn(unprefixed('words/', arrays))];
  const taken = new Set(terms);
  let blank = 0;
  for (const term of byLabel.flatMap((row) => Array.from(row, columnOf))) {
    if (uses.some(({ starts }) => starts[term + 1]! > starts[term]!)) continue;
    while (taken.has(blank)) blank += 2;
    taken.add(blank);
    terms[term] = blank | (terms[term]! & 1);
  }
  return { ...arrays, ...storedLists({ terms }), ...prefixed('names/', storedLists({ ...kept })) };
}
