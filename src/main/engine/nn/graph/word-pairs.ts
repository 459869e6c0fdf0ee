/** A sparse matrix: row i's entries are those from starts[i] up to starts[i + 1]. */
export interface SparseRows {
  starts: Int32Array;
  columns: Int32Array;
  values: Float32Array;
}

/** Calls `visit` with the start and end of each window that holds the word, or of every window. A short text is one window. */
function eachWindow(
  ids: Int32Array,
  size: number,
  word: number | undefined,
  visit: (start: number, end: number) => void,
) {
  let next = 0;
  for (let place = 0; place < ids.length; place++) {
    if (word !== undefined && ids[place] !== word) continue;
    const last = Math.min(place, Math.max(0, ids.length - size));
    for (let start = Math.max(next, place - size + 1); start <= last; start++)
      visit(start, Math.min(ids.length, start + size));
    next = last + 1;
  }
}

/** Positive pointwise mutual information in sliding windows. It goes word by word, so memory grows with the edges alone. */
export function wordPairs(articles: Int32Array[], words: number, windowSize: number): SparseRows {
  const seenIn = new Float64Array(words);
  let visits = 0;
  /** Counts each word once a window, and lists those that it meets first. */
  const counter = (ids: Int32Array, counts: Float64Array, met?: number[]) => (start: number, end: number) => {
    visits++;
    for (let i = start; i < end; i++) {
      const word = ids[i]!;
      if (seenIn[word] === visits) continue;
      seenIn[word] = visits;
      if (counts[word]!++ === 0) met?.push(word);
    }
  };

  const alone = new Float64Array(words);
  const holders = Array.from({ length: words }, (): Int32Array[] => []);
  for (const ids of articles) {
    eachWindow(ids, windowSize, undefined, counter(ids, alone));
    for (const word of new Set(ids)) holders[word]!.push(ids);
  }
  const windows = visits;

  const together = new Float64Array(words);
  const starts = new Int32Array(words + 1);
  const rows = holders.map((own, word) => {
    const met: number[] = [];
    for (const ids of own) eachWindow(ids, windowSize, word, counter(ids, together, met));
    const pmi = (other: number) => Math.log((together[other]! * windows) / (alone[word]! * alone[other]!));
    const columns = new Int32Array(met.filter((other) => other !== word && pmi(other) > 0));
    const values = new Float32Array(columns).map(pmi);
    for (const other of met) together[other] = 0;
    starts[word + 1] = starts[word]! + columns.length;
    return { columns, values };
  });

  const pairs = { starts, columns: new Int32Array(starts[words]!), values: new Float32Array(starts[words]!) };
  rows.forEach(({ columns, values }, word) => {
    pairs.columns.set(columns, starts[word]);
    pairs.values.set(values, starts[word]);
  });
  return pairs;
}
