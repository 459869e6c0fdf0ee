import { Duration } from 'luxon';
import { isBlank } from '../../../shared/cells';
import { isClock } from '../dates';
import { cellOf } from './columns';
import type { Row } from './table';

/** Spreadsheets and pandas write a day with no time as its midnight. */
const MIDNIGHT = /[T ]00:00(:00(\.0+)?)?Z?$/;

const textOf = (cell: unknown) =>
  isBlank(cell) ? '' : typeof cell === 'object' ? '{…}' : String(cell as string).trim();

/** A time of day, which may be written as 93000, as 1957, or as Excel's part of a day. */
function clockIn(text: string): string | undefined {
  if (/^0[.,]\d+$/.test(text))
    return Duration.fromMillis(1000 * Math.round(86_400 * Number(text.replace(',', '.')))).toFormat('hh:mm:ss');
  const digits = /^\d{3,6}$/.test(text) ? text.padStart(text.length > 4 ? 6 : 4, '0') : '';
  if (/^([01]\d|2[0-3])([0-5]\d)+$/.test(digits)) return digits.match(/../g)!.join(':');
  return isClock(text) ? text : undefined;
}

/** The date's cell, joined to a time of day that has a column of its own. */
export function dateTextOf(row: Row): string {
  const [published, time] = [textOf(cellOf(row, 'published')), textOf(cellOf(row, 'time'))];
  if (!time) return published;
  const clock = clockIn(time);
  if (!published) return clock ? '' : time;
  const day = published.replace(MIDNIGHT, '');
  if (/\d:\d|\d{10}|\dT\d/.test(day)) return published;
  if (clock) return `${day} ${clock}`;
  const digitsOf = (text: string) => text.replaceAll(/\D/g, '');
  // The other column has the same day with its time.
  return digitsOf(time).startsWith(digitsOf(day)) ? time : published;
}
