/** Moves between padded batches [articles, steps, width] and the kernels' layout, where tokens lie end to end. */
export function tokenLayout(lengths: Int32Array, steps: number) {
  const starts = new Int32Array(lengths.length + 1);
  lengths.forEach((length, i) => (starts[i + 1] = starts[i]! + length));
  const tokens = starts[lengths.length]!;
  /** Each token's row in the padded batch. */
  const places = new Int32Array(tokens);
  lengths.forEach((length, i) => {
    for (let step = 0; step < length; step++) places[starts[i]! + step] = i * steps + step;
  });

  function pad(rows: Float32Array): Float32Array {
    const width = rows.length / tokens;
    const padded = new Float32Array(lengths.length * steps * width);
    lengths.forEach((_, i) => padded.set(rows.subarray(starts[i]! * width, starts[i + 1]! * width), i * steps * width));
    return padded;
  }

  return { starts, tokens, places, pad };
}

/** The places of each word's first token, and for every token, which of those it repeats. */
export function distinctWords(places: Int32Array, words: Int32Array) {
  const rowOf = new Map<number, number>();
  const firsts: number[] = [];
  const rows = places.map((place) => {
    if (!rowOf.has(words[place]!)) rowOf.set(words[place]!, firsts.push(place) - 1);
    return rowOf.get(words[place]!)!;
  });
  return { places: new Int32Array(firsts), rows };
}
