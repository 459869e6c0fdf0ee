/** The fresh list, with each kept row that it has lost put back before the row that followed it. */
export function withKept(before: number[], fresh: number[], kept: Set<number>): number[] {
  const present = new Set(fresh);
  const ahead = new Map<number, number[]>();
  let lost: number[] = [];
  for (const key of before) {
    if (present.has(key)) [, lost] = [ahead.set(key, lost), []];
    else if (kept.has(key)) lost.push(key);
  }
  const last = fresh.findLastIndex((key) => ahead.has(key));
  const merged = (keys: number[]) => keys.flatMap((key) => [...(ahead.get(key) ?? []), key]);
  return [...merged(fresh.slice(0, last + 1)), ...lost, ...fresh.slice(last + 1)];
}

/** The same, but nothing changes down to the cursor's row. New rows that belong above it are held back. */
export function withCursorStill(before: number[], fresh: number[], kept: Set<number>, cursor: number) {
  const still = new Set(before.slice(0, before.indexOf(cursor) + 1));
  const merged = withKept(before, fresh, new Set([...kept, ...still]));
  const known = new Set(before);
  const held = new Set(merged.slice(0, merged.indexOf(cursor) + 1).filter((key) => !known.has(key)));
  return { order: [...still, ...merged.filter((key) => !still.has(key) && !held.has(key))], held: held.size };
}
