import { headlineOf } from '../../../shared/headline';
import { REACH_MS } from '../../ml/cluster/candidates';
import { isSameMeasure, readingOf } from '../../ml/cluster/readings';
import type { Library } from '../db/library';
import { openingsOf } from './interests';

const movesOf = (library: Library, keys: number[]) =>
  openingsOf(library, keys).flatMap(({ key, time, ...text }) => {
    const reading = readingOf(headlineOf(text));
    return reading ? { key, time, ...reading } : [];
  });

/**
 * These ranked events, where each of the first `count` that tells of a price's move has given its place to that price's
 * latest move in the same half day. So the close stands for the day, though midday was carried more widely.
 */
export function withLatestMoves(library: Library, keys: number[], count: number): number[] {
  const first = movesOf(library, keys.slice(0, count));
  if (first.length === 0) return keys;
  const latestFirst = [...first, ...movesOf(library, keys.slice(count))].sort((a, b) => b.time - a.time);
  const latest = new Map(
    first.map((move) => [
      move.key,
      latestFirst.find((other) => other.time - move.time <= REACH_MS && isSameMeasure(move, other))!.key,
    ]),
  );
  return [...new Set(keys.map((key) => latest.get(key) ?? key))];
}
