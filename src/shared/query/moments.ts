// The values of after:, before: and arrived:.
import { DateTime } from 'luxon';

const DAYS_AGO = new Map([
  ['today', 0],
  ['yesterday', 1],
]);
const IN_CHINESE = new Map([
  ['今天', 'today'],
  ['昨天', 'yesterday'],
]);
const UNITS = { min: 'minutes', h: 'hours', d: 'days', w: 'weeks', m: 'months', y: 'years' } as const;
const AGO = /^(\d{1,4})(min|[hdwmy])$/;
const DATE = /^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?|(\d\d)(\d\d))?$/;
const CLOCK = /^(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[+-]\d\d(?::?\d\d)?)?)$/;

/** How long ago, if that is how the moment is given. */
export function spanOf(when: string) {
  const [, count, unit] = AGO.exec(when) ?? [];
  return count ? { count: Number(count), unit: UNITS[unit as keyof typeof UNITS] } : undefined;
}

/** Takes what `spellMoment` gives. */
export function momentOf(when: string, zone: string): DateTime {
  const now = DateTime.now().setZone(zone);
  const [span, days] = [spanOf(when), DAYS_AGO.get(when)];
  if (span) return now.minus({ [span.unit]: span.count });
  return days === undefined ? DateTime.fromISO(when, { zone }) : now.minus({ days }).startOf('day');
}

function isoDay(value: string): string | undefined {
  const [, year, ...rest] = DATE.exec(value) ?? [];
  const [month = '1', day = '1'] = rest.filter(Boolean);
  return year && `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
}

function isoClock(value: string): string | undefined {
  const [, hour, rest] = CLOCK.exec(value) ?? [];
  return hour && hour.padStart(2, '0') + rest!.toUpperCase();
}

/** One spelling of a day, a time or a span, or undefined if the text is none. */
export function spellMoment(typed: string): string | undefined {
  const value = IN_CHINESE.get(typed) ?? typed.normalize('NFKC').toLowerCase();
  if (DAYS_AGO.has(value) || AGO.test(value)) return value;
  const [first = '', clock, ...more] = value.split(/[t ]/);
  const parts = clock === undefined ? [isoDay(first) ?? isoClock(first)] : [isoDay(first), isoClock(clock)];
  const iso = parts.join('T');
  return more.length === 0 && parts.every(Boolean) && momentOf(iso, 'UTC').isValid ? iso : undefined;
}
