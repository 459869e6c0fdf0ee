// Which earlier periods tell the usual level of a period's news, and how much each of their articles counts.
import { DateTime } from 'luxon';
import type { Library } from '../db/library';
import { timeZoneOf } from '../db/settings';
import { volumesIn, type Period } from './periods';

const DAY = 86_400_000;
const DAYS_BACK = 28;
const MOST = { sameWeekday: 2, others: 3 };
/** A source with less than this share of today's volume in all the earlier periods together has no usual level yet. */
const KNOWN_FROM = 0.2;
/** Stands for the sources that have just come or gone. */
const PASSING = -1;

export interface Earlier extends Period {
  isSameWeekday: boolean;
  volumes: Map<number, number>;
}

const total = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0);

/** The same hours of earlier days that had news, oldest first. A working day is compared with working days where it can be. */
export function earlierPeriods(library: Library, { from, to }: Period): Earlier[] {
  const zone = timeZoneOf(library);
  const middle = DateTime.fromMillis((from + to) / 2, { zone });
  const step = Math.ceil((to - from) / DAY);
  const shifts = Array.from({ length: DAYS_BACK - step + 1 }, (_, i) => step + i);
  const isWeekend = (days: number) => middle.minus({ days }).weekday > 5;
  const found = new Map<number, Earlier>();
  function take(candidates: number[], most: number) {
    for (const days of candidates) {
      if (found.size >= most || [...found.keys()].some((taken) => Math.abs(taken - days) < step)) continue;
      const back = (time: number) => DateTime.fromMillis(time, { zone }).minus({ days }).toMillis();
      const period = { from: back(from), to: back(to) };
      const volumes = volumesIn(library, period);
      if (volumes.size > 0) found.set(days, { ...period, volumes, isSameWeekday: days % 7 === 0 });
    }
  }
  take(
    shifts.filter((days) => days % 7 === 0),
    MOST.sameWeekday,
  );
  take(
    shifts.filter((days) => isWeekend(days) === isWeekend(0)),
    found.size + (step > 3 ? 0 : MOST.others),
  );
  if (found.size === 0) take(shifts, MOST.others);
  return [...found.values()].sort((a, b) => a.from - b.from);
}

/**
 * What an earlier article of each source counts for, so that the source's earlier articles add up to a period like this
 * one. A source that has just been added is left out, since all its topics would seem to rise.
 */
export function sourceWeights(volumes: Map<number, number>, earlier: Earlier[]): Map<number, number> {
  const before = (source: number) => total(earlier.map((period) => period.volumes.get(source) ?? 0));
  const sources = new Set([volumes, ...earlier.map((period) => period.volumes)].flatMap((own) => [...own.keys()]));
  const groups = new Map<number, number[]>();
  for (const source of sources) {
    const isSteady = volumes.has(source) && before(source) >= KNOWN_FROM * volumes.get(source)!;
    const name = isSteady ? source : PASSING;
    (groups.get(name) ?? groups.set(name, []).get(name)!).push(source);
  }
  // Where each day's file is a source of its own, those that have gone tell the level of those that have come.
  return new Map(
    [...groups.values()].flatMap((group) => {
      const [now, then] = [total(group.map((source) => volumes.get(source) ?? 0)), total(group.map(before))];
      if (now === 0 || then < KNOWN_FROM * now) return [];
      const periods = earlier.filter((period) => group.some((source) => period.volumes.has(source))).length;
      // On a quiet day, a topic at its usual count has not risen.
      return group.map((source): [number, number] => [source, Math.max(now / then, 1 / periods)]);
    }),
  );
}
