import type { Position } from 'cytoscape';

/** A head is this many times as wide as its line, and a little more, so that a thin line's shows too. */
const HEAD = { timesLine: 2, extra: 5, mostOfLength: 0.4 };

/** The corners of a line with its heads. As one shape, it is evenly shaded, and the line cannot cover a head. */
export function arrowOutline(from: Position, to: Position, width: number, heads: Record<'start' | 'end', boolean>) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const at = (along: number, across: number) => ({
    x: from.x + along * dx - across * dy,
    y: from.y + along * dy + across * dx,
  });
  const head = HEAD.timesLine * width + HEAD.extra;
  function cap(tip: number, way: 1 | -1, hasHead: boolean): Position[] {
    const base = hasHead ? tip - way * Math.min(head, HEAD.mostOfLength * length) : tip;
    const side = (hand: number) => (hasHead ? [width, head] : [width]).map((own) => at(base, (hand * own) / 2));
    return [...side(way), at(tip, 0), ...side(-way).reverse()];
  }
  return [...cap(length, 1, heads.end), ...cap(0, -1, heads.start)];
}
