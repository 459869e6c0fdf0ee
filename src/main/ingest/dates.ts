import { DateTime, FixedOffsetZone } from 'luxon';
import type { DateOrder } from '../../shared/articles';

const DAY_AND_MONTH = /^(\d\d?)([-/.])(\d\d?)\2(?:\d{4}|\d\d)(?!\d)/;
const CLOCK =
  /(?:^|[\s,]|(?<=\d)T|(?<=日))(上午|下午)?\s*(\d\d?)[:时](\d\d)分?(?::?(\d\d)(?:[.,](\d+))?秒?)?\s*([ap]\.?m\.?)?\s*(?:(?:z|utc|gmt)?([+-]\d\d?):?(\d\d)?|(z|utc|gmt))?$/i;
const NAMED_FORMATS = ['y M d', 'd MMM yyyy', 'd MMMM yyyy', 'MMM d yyyy', 'MMMM d yyyy', 'd MMM yy', 'y MMM d'];
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|星期.|周./i;
const EXCEL_DAY_ZERO = { year: 1899, month: 12, day: 30 };

const plain = (value: string) => value.normalize('NFKC').trim();

/** The order that a whole column uses. Where nothing settles it, the first value that would change with it. */
export function dateOrderOf(values: string[]): { order: DateOrder } | { ambiguous: number } {
  const pairs = values.map((value) => DAY_AND_MONTH.exec(plain(value)));
  const dayFirst = pairs.some((pair) => Number(pair?.[1]) > 12);
  const monthFirst = pairs.some((pair) => Number(pair?.[3]) > 12);
  if (dayFirst !== monthFirst) return { order: dayFirst ? 'dmy' : 'mdy' };
  // Nobody writes the month first with dots.
  const ambiguous = pairs.findIndex((pair) => pair && pair[2] !== '.' && Number(pair[1]) !== Number(pair[3]));
  return ambiguous < 0 ? { order: 'dmy' } : { ambiguous };
}

/** Unix seconds or milliseconds, or Excel's count of days. Their plausible ranges do not overlap. */
function fromNumber(number: number, zone: string): DateTime | undefined {
  if (number >= 1e8 && number < 1e10) return DateTime.fromSeconds(number, { zone: 'utc' });
  if (number >= 1e11 && number < 1e13) return DateTime.fromMillis(number, { zone: 'utc' });
  if (number < 10_000 || number > 100_000) return undefined;
  const wallClock = DateTime.fromObject(EXCEL_DAY_ZERO, { zone: 'utc' }).plus({ seconds: Math.round(number * 86_400) });
  return wallClock.setZone(zone, { keepLocalTime: true });
}

function fromParts(text: string, zone: string, order: DateOrder): DateTime | undefined {
  const clock = CLOCK.exec(text);
  const [, chineseHalf, hours = 0, minute = 0, second = 0, fraction = 0, half, offsetHours, offsetMinutes = '00', utc] =
    clock ?? [];
  const dayText = text.slice(0, clock?.index).replace(WEEKDAY, '');
  const words = dayText
    .replaceAll(/(?<=\d)(st|nd|rd|th)\b|\bat\b|(?<=sep)t\b/gi, '')
    .replaceAll(/[-/.,年月日\s]+/g, ' ')
    .trim();
  const numeric = order === 'dmy' ? 'd M' : 'M d';
  const formats = DAY_AND_MONTH.test(dayText) ? [`${numeric} yyyy`, `${numeric} yy`] : NAMED_FORMATS;
  const day = formats
    .map((format) => DateTime.fromFormat(words, format, { zone: 'utc', locale: 'en-US' }))
    .find(({ isValid, year }) => isValid && year >= 1000);
  if (!day) return undefined;

  const afternoon = /^(p|下)/i.test(half ?? chineseHalf ?? '');
  const hour = half || chineseHalf ? (Number(hours) % 12) + (afternoon ? 12 : 0) : Number(hours);
  const offset = offsetHours && FixedOffsetZone.parseSpecifier(`UTC${offsetHours}:${offsetMinutes}`);
  const time = {
    hour,
    minute: Number(minute),
    second: Number(second),
    millisecond: Math.floor(1000 * Number(`0.${fraction}`)),
  };
  return DateTime.fromObject(
    { year: day.year, month: day.month, day: day.day, ...time },
    { zone: offset || (utc ? 'utc' : zone) },
  );
}

/** A date as people write them. One with no zone of its own is in `zone`. */
export function parseDate(value: string, zone: string, order: DateOrder): DateTime | undefined {
  const text = plain(value);
  if (text.length > 100) return undefined;
  const readers = [
    // Not for a time alone, which ISO would put on today.
    () => (/^\d{4}(-\d\d|\d{4}(T|$))/.test(text) ? DateTime.fromISO(text, { zone, setZone: true }) : undefined),
    () =>
      /^(19|20)\d{10}(\d\d)?$/.test(text)
        ? DateTime.fromISO(`${text.slice(0, 8)}T${text.slice(8)}`, { zone })
        : undefined,
    () => (/^\d+([.,]\d+)?$/.test(text) ? fromNumber(Number(text.replace(',', '.')), zone) : undefined),
    () => fromParts(text, zone, order),
    () => DateTime.fromRFC2822(text, { setZone: true }),
  ];
  for (const read of readers) {
    const date = read();
    if (date?.isValid) return date;
  }
  return undefined;
}
