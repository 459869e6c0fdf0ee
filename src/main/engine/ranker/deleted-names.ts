// A ranker holds the hashes of the terms of each tag's name, and the general pass its meaning. Those of a deleted tag are taken out.
import { columnOf, rowsOf, transposed, type SparseRows } from '../../ml/sparse';
import { DIMENSIONS } from '../../ml/text/word-vectors';
import { integersIn, sparseRowsIn, storedLists } from '../kinds/stored-list';
import { mapValues, prefixed, unprefixed, type Arrays } from '../nn/training/arrays';
import { isJoined, joiningIn, packPanels, panelsIn } from './joined-form';

/** Takes the labels out of some term-by-label matrices. A term that no matrix still uses is replaced by a blank. */
function withoutTerms(arrays: Arrays, isKept: boolean[], prefixes: string[], others: SparseRows[] = []): Arrays {
  const terms = integersIn(arrays, 'terms').slice();
  const byLabel = prefixes.map((prefix) =>
    rowsOf(transposed(rowsOf(sparseRowsIn(unprefixed(prefix, arrays))), isKept.length)),
  );
  const kept = byLabel.map((rows) =>
    transposed(
      rows.map((row, label) => (isKept[label] ? row : new Int32Array())),
      terms.length,
    ),
  );
  const uses = [...kept, ...others];
  const taken = new Set(terms);
  let blank = 0;
  for (const term of new Set(byLabel.flat().flatMap((row) => Array.from(row, columnOf)))) {
    if (uses.some(({ starts }) => starts[term + 1]! > starts[term]!)) continue;
    while (taken.has(blank)) blank += 2;
    taken.add(blank);
    terms[term] = blank | (terms[term]! & 1);
  }
  return Object.assign(
    { ...arrays, ...storedLists({ terms }) },
    ...prefixes.map((prefix, i) => prefixed(prefix, storedLists({ ...kept[i]! }))),
  ) as Arrays;
}

function panelWithout(arrays: Arrays, isKept: boolean[]): Arrays {
  if (isKept.every(Boolean)) return arrays;
  const matrices = Object.keys(arrays).flatMap((name) =>
    name.endsWith('/starts') ? name.slice(0, -'starts'.length) : [],
  );
  const ends = integersIn(arrays, 'naming/ends');
  return mapValues(withoutTerms(arrays, isKept, matrices), (array, name) => {
    if (name !== 'naming/vectors' && !name.endsWith('/means')) return array;
    const rowOf = (label: number) => (name === 'naming/vectors' ? (ends[2 * label - 1] ?? 0) : label);
    const values = array.values.slice();
    isKept.forEach((kept, label) => kept || values.fill(0, rowOf(label) * DIMENSIONS, rowOf(label + 1) * DIMENSIONS));
    return { ...array, values };
  });
}

/** For each place of a pass or a panel, whether a label that is kept has it. */
const keptPlaces = (places: number[], isKept: boolean[], count: number) =>
  Array.from({ length: count }, (_, place) => isKept[places.indexOf(place)] ?? false);

export function withoutDeletedNames(arrays: Arrays, isKept: boolean[]): Arrays {
  const joining = isJoined({ arrays }) ? joiningIn(arrays) : undefined;
  const own = joining ? keptPlaces(joining.places, isKept, joining.labels.length) : isKept;
  const panels = panelsIn(arrays).map((panel) => ({
    ...panel,
    arrays: panelWithout(panel.arrays, keptPlaces(panel.places, isKept, panel.arrays.examples!.values.length)),
  }));
  // A term that the articles taught stays, as any word of theirs does.
  const rest =
    !arrays['names/starts'] || own.every(Boolean)
      ? arrays
      : withoutTerms(arrays, own, ['names/'], [sparseRowsIn(unprefixed('words/', arrays))]);
  return { ...rest, ...packPanels(panels) };
}
