import { Duration } from 'luxon';
import { isBlank } from '../../../shared/cells';
import { isClock, saysNoDate } from '../dates';
import { cellOf } from './columns';
import type { Row } from './table';

/** Spreadsheets and pandas write a day with no time as its midnight. */
const MIDNIGHT = /[T ]00:00(:00(\.0+)?)?Z?$/;

function textOf(cell: unknown): string {
  const text = isBlank(cell) ? '' : typeof cell === 'object' ? '{…}' : String(cell as string).trim();
  return saysNoDate(text) ? '' : text;
}

/** A time of day that is written as 1957, as 93000 with or without milliseconds, or as Excel's part of a day. */
export function numberAsClock(text: string, countsSeconds = false): string | undefined {
  if (/^0[.,]\d+$/.test(text))
    return Duration.fromMillis(1000 * Math.round(86_400 * Number(text.replace(',', '.')))).toFormat('hh:mm:ss');
  const number = /^\d{1,6}(?=(\.0)?$)|^\d{5,6}(?=000$)/.exec(text)?.[0];
  const digits = number?.padStart(countsSeconds || number.length > 4 ? 6 : 4, '0') ?? '';
  return /^([01]\d|2[0-3])([0-5]\d)+$/.test(digits) ? digits.match(/../g)!.join(':') : undefined;
}

/** The date's cell, joined to a time of day that has a column of its own. */
export function dateTextOf(row: Row): string {
  const [published, time] = [textOf(cellOf(row, 'published')), textOf(cellOf(row, 'time'))];
  if (!time) return published;
  const clock = numberAsClock(time, row.header.countsSeconds) ?? (isClock(time) ? time : undefined);
  if (!published) return clock ? '' : time;
  const day = published.replace(MIDNIGHT, '');
  if (/\d:\d|\d{10}|\dT\d/.test(day)) return published;
  if (clock) return `${day} ${clock}`;
  const digitsOf = (text: string) => text.replaceAll(/\D/g, '');
  // The other column has the same day with its time.
  return digitsOf(time).startsWith(digitsOf(day)) ? time : published;
}
