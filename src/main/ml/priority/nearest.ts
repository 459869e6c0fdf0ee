export interface Vector {
  terms: Int32Array;
  values: Float32Array;
}

/** Returns a function that gives the place of the example that a vector is most like, and their dot product. */
export function nearestOf(examples: Vector[]): (vector: Vector) => { at: number; likeness: number } {
  /** For each term, the places of the examples that have it, each followed by its value there. */
  const postings = new Map<number, number[]>();
  examples.forEach(({ terms, values }, at) =>
    terms.forEach((term, i) => (postings.get(term) ?? postings.set(term, []).get(term)!).push(at, values[i]!)),
  );
  const sums = new Float32Array(examples.length);
  return ({ terms, values }) => {
    sums.fill(0);
    for (let i = 0; i < terms.length && sums.length > 0; i++) {
      const list = postings.get(terms[i]!);
      for (let j = 0; list && j < list.length; j += 2) sums[list[j]!]! += values[i]! * list[j + 1]!;
    }
    const likeness = Math.max(0, ...sums);
    return { at: sums.indexOf(likeness), likeness };
  };
}
