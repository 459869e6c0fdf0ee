import { DateTime, FixedOffsetZone, Info, type Zone } from 'luxon';
import type { DateOrder } from '../../shared/importing';
import { quickZone } from './zones';

const DAY_AND_MONTH = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)/;
const TIME = String.raw`(上午|下午|凌晨|早上|中午|晚上)?\s*(\d\d?)(?:[:时点](?:(\d\d?)分?)?(?::?(\d\d?)(?:[.,](\d+))?秒?)?|(?= ?[ap]\.?m))\s*([ap]\.?m\b\.?)?`;
const OFFSET = String.raw`(?:z|utc|gmt)? ?([+-]\d\d?):?(\d\d)?(?: \(?[a-z]+\)?)?`;
const CLOCK = new RegExp(
  String.raw`(?:^|[\s,]|(?<=\d)T|(?<=日))${TIME}\s*(?:${OFFSET}|([a-z]{1,4}|[a-z]+/[a-z_/]+))?$`,
  'i',
);
const NUMERIC_FORMATS = { dmy: ['d M yyyy', 'd M yy'], mdy: ['M d yyyy', 'M d yy'], ymd: ['yy M d'] };
const NAMED_FORMATS = ['y M d', 'd MMM yyyy', 'MMM d yyyy', 'd MMM yy', 'y MMM d', 'MMM d yy', 'yyyyMMdd'];
const WEEKDAY =
  /^[\p{L}-]+\.?,|\b(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]*day|s|rs?)?\b|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|\(?(?:星期|周)[一二三四五六日天]\)?/iu;
const CAPTION = /^(?:(?:first |last )?(?:published|updated|posted)(?: on| at)?|(?:发布|更新)(?:时间|日期|于)?):?\s*/i;
const MONTH = 'jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec';
const MONTH_LANGUAGES = ['en', 'de', 'es', 'fr', 'it', 'nl', 'pt'];
/** Hours from UTC. */
// prettier-ignore
const ZONE_NAMES: Record<string, number> = {
  z: 0, ut: 0, utc: 0, gmt: 0, est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7,
  bst: 1, cet: 1, cest: 2, eet: 2, eest: 3, ist: 5.5, hkt: 8, sgt: 8, jst: 9, kst: 9, aest: 10, aedt: 11,
};
const US_ZONES: Record<string, string> = { et: 'America/New_York', ct: 'America/Chicago', pt: 'America/Los_Angeles' };
const LONGEST = 100;
const CHINA_MINUTES = 480;
const EXCEL_DAYS_TO_2100 = 73_051;
const EXCEL_DAY_ZERO = { year: 1899, month: 12, day: 30 };

const CLOCK_FIRST = new RegExp(
  String.raw`^(\d\d?:\d[\d:]*(?: ?[ap]\.?m\b\.?)?(?: (?:${[...Object.keys(ZONE_NAMES), ...Object.keys(US_ZONES)].join('|')})\b)?)[\s,]+(?:on |- )?(.*\d.*)$`,
  'i',
);
const RELATIVE = [
  /\bago$|^(just )?now$|^(today|yesterday)\b|^last (night|week|month|year)$/i,
  /^\d+ ?(s|m|h|d|w|secs?|mins?|hrs?|(second|minute|hour|day|week)s?)$/i,
  /^[\d半一两二三四五六七八九十几]+ ?个?(秒|分|小时|小時|天|日|周|星期|月|年)[钟鐘]?[以之]?前$|^(刚刚|剛剛|[今昨前][天日])/,
];
const NO_YEAR = new RegExp(
  String.raw`^(\d\d?[-/月]\d\d?日?|(${MONTH})[a-z]*\.? \d\d?|\d\d? (${MONTH})[a-z]*\.?)?,?( at)?$`,
  'i',
);

/** How programs write a time, and so most of the rows of large files. */
const STAMP = /^[1-9]\d{3}-\d\d-(\d\d)[T ]\d\d:\d\d:\d\d(?:\.\d{3})?(Z|[+-]\d\d:\d\d)?$/;

/** The day and then the time, with no caption, weekday or ornament. */
const plain = (value: string) =>
  STAMP.test(value)
    ? value
    : value
        .slice(0, LONGEST + 1)
        .normalize('NFKC')
        .trim()
        .replace(CAPTION, '')
        .replace(WEEKDAY, ' ')
        .replaceAll(/\s*[—–·•|@]\s*|\s+/g, ' ')
        .replace(/^[\s,.]+| \([\p{L} ]+\)$|\s$/gu, '')
        // Unix and JavaScript put the year after the time.
        .replace(/^(\p{L}+ +\d\d?) (\d\d:.+) (\d{4})$/u, '$1 $3 $2')
        .replace(CLOCK_FIRST, '$2 $1');

/** Whether it is a time of day and nothing else. */
export const isClock = (value: string) => CLOCK.exec(plain(value))?.index === 0;

/** Whether it tells the time only to someone who knows when it was written, as "14 hours ago" and "03-02 19:57" do. */
export function isRelativeDate(value: string): boolean {
  const text = plain(value);
  return RELATIVE.some((form) => form.test(text)) || NO_YEAR.test(text.replace(CLOCK, '').trim());
}

const NO_DATE =
  /^(t\.?b\.?[acd]\.?|to be \w+|pending|unknown|undated|n\.?d\.?|nat|no date|not (available|known|set)|[-–—?？/]+|0000-00-00[ 0:]*|待定|待公布|未定|未知|不详|不詳|暂无|暫無|无|無)$/i;

/** Whether it stands in for a date that nobody has, as "TBD" does. */
export const saysNoDate = (value: string) => NO_DATE.test(value);

/** Whether a date begins with a day and a month in figures. */
export const needsOrder = (value: string) => DAY_AND_MONTH.test(plain(value));

function firstValid(readers: (() => DateTime | undefined)[]): DateTime | undefined {
  for (const read of readers) {
    const date = read();
    if (date?.isValid && date.year >= 1000) return date;
  }
  return undefined;
}

/** Gathers what a whole column says about the order of day and month. */
export class DateOrderEvidence {
  private readonly proven = new Set<DateOrder>();
  /** The values of the first part, and of the last. */
  private readonly ends = [new Set<string>(), new Set<string>()];
  private fitsYearFirst = true;
  private firstInDoubt: { where: string; value: string } | undefined;

  add(value: string, where: string): void {
    const [, first, separator, second, third] = DAY_AND_MONTH.exec(plain(value)) ?? [];
    if (third) this.fitsYearFirst &&= /^\d\d (0?\d|1[0-2]) ([0-2]\d|3[01])$/.test(`${first} ${second} ${third}`);
    if (third) [first!, third].forEach((part, end) => this.ends[end]!.add(part));
    if (Number(first) > 12) this.proven.add('dmy');
    if (Number(second) > 12) this.proven.add('mdy');
    // Nobody writes the month first with dots.
    if (first && separator !== '.' && Number(first) !== Number(second)) this.firstInDoubt ??= { where, value };
  }

  get order(): DateOrder | undefined {
    // In 26/01/15 and 26/02/03, the part that varies least is likelier the year.
    if (this.fitsYearFirst && this.ends[0]!.size < this.ends[1]!.size) return undefined;
    return this.proven.size === 1 ? [...this.proven][0] : undefined;
  }

  /** Where nothing settles the order, the first value that would change with it. */
  get doubt() {
    return this.order ? undefined : this.firstInDoubt;
  }
}

/** Unix time in seconds down to nanoseconds, or Excel's count of days. Their plausible ranges do not overlap. */
function fromNumber(number: number, zone: Zone | 'utc'): DateTime | undefined {
  const perSecond = [1, 1e3, 1e6, 1e9].find((units) => number >= 1e8 * units && number < 1e10 * units);
  if (perSecond) return DateTime.fromMillis(Math.round((1000 * number) / perSecond), { zone: 'utc' });
  if (number < 10_000 || number > EXCEL_DAYS_TO_2100) return undefined;
  const wallClock = DateTime.fromObject(EXCEL_DAY_ZERO, { zone: 'utc' }).plus({ seconds: Math.round(number * 86_400) });
  return wallClock.setZone(zone, { keepLocalTime: true });
}

let monthNames: string[][] | undefined;

/** A month's name or its start, in any of several languages, as its short English name. */
function inEnglish(word: string): string {
  monthNames ??= MONTH_LANGUAGES.map((locale) => Info.months('long', { locale }).map((name) => name.toLowerCase()));
  const month = monthNames
    .map((names) => names.findIndex((name) => name.startsWith(word.toLowerCase())))
    .find((i) => i >= 0);
  return month === undefined ? word : monthNames[0]![month]!.slice(0, 3);
}

function zoneNamed(name: string, zone: Zone) {
  // CST is also China Standard Time.
  if (name === 'cst' && DateTime.now().setZone(zone).offset === CHINA_MINUTES) return zone;
  return name in ZONE_NAMES
    ? FixedOffsetZone.instance(60 * ZONE_NAMES[name]!)
    : (US_ZONES[name] ?? (name.includes('/') ? name : 'unknown'));
}

function readDay(dayText: string, order: DateOrder): DateTime | undefined {
  const words = dayText
    .replaceAll(/(?<=\d)(st|nd|rd|th)\b|\b(at|de)\b/gi, '')
    .replaceAll(/[-/.,年月日\s]+/g, ' ')
    .replace(/\p{L}{3,}/u, inEnglish)
    .trim();
  const formats = DAY_AND_MONTH.test(dayText) ? NUMERIC_FORMATS[order] : NAMED_FORMATS;
  return firstValid([
    () => (/^\d{5}$/.test(words) ? fromNumber(Number(words), 'utc') : undefined),
    ...formats.map((format) => () => DateTime.fromFormat(words, format, { zone: 'utc', locale: 'en-US' })),
  ]);
}

const MOST_DAYS_KEPT = 10_000;
const days = new Map<string, DateTime | undefined>();

/** Trying the formats is slow, and many rows share a day. */
function dayOf(text: string, order: DateOrder): DateTime | undefined {
  const key = order + text;
  if (days.size > MOST_DAYS_KEPT) days.clear();
  if (!days.has(key)) days.set(key, readDay(text, order));
  return days.get(key);
}

function fromParts(text: string, zone: Zone, order: DateOrder): DateTime | undefined {
  const clock = CLOCK.exec(text);
  const [
    ,
    chineseHalf,
    hours = 0,
    minute = 0,
    second = 0,
    fraction = 0,
    half,
    offsetHours,
    offsetMinutes = '00',
    zoneName,
  ] = clock ?? [];
  const day = dayOf(text.slice(0, clock?.index), order);
  if (!day) return undefined;

  const afternoon = /^(p|下|晚)/i.test(half ?? chineseHalf ?? '') || (chineseHalf === '中午' && Number(hours) !== 11);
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
    { zone: offset || (zoneName ? zoneNamed(zoneName.toLowerCase(), zone) : zone) },
  );
}

/** Only one with an offset. JavaScript's own parser is far quicker, but takes 30 February for a day in March. */
function fromStamp(value: string): DateTime | undefined {
  const [, day, offset] = STAMP.exec(value) ?? [];
  if (!offset) return undefined;
  const zone = offset === 'Z' ? FixedOffsetZone.utcInstance : FixedOffsetZone.parseSpecifier(`UTC${offset}`);
  const date = DateTime.fromMillis(Date.parse(value), { zone });
  return date.day === Number(day) ? date : undefined;
}

/** A date as people write them. One with no zone of its own is in `zone`. */
export const parseDate = (value: string, zone: string, order: DateOrder): DateTime | undefined =>
  fromStamp(value) ?? fromAnyForm(value, quickZone(zone), order);

function fromAnyForm(value: string, zone: Zone, order: DateOrder): DateTime | undefined {
  // pandas writes the whole numbers of a column that has gaps with a decimal point.
  const text = plain(value).replace(/^(\d+)\.0$/, '$1');
  if (text.length > LONGEST) return undefined;
  const readers = [
    // Not for a time alone, which ISO would put on today.
    () =>
      /^\d{4}(-\d\d|\d{4}(T|$))/.test(text)
        ? DateTime.fromISO(text.replace(/(?<=^\S{10}) (?=\d\d:)/, 'T'), { zone, setZone: true })
        : undefined,
    () =>
      /^(19|20)\d{10}(\d\d)?$/.test(text)
        ? DateTime.fromISO(`${text.slice(0, 8)}T${text.slice(8)}`, { zone })
        : undefined,
    () => (/^\d+([.,]\d+)?$/.test(text) ? fromNumber(Number(text.replace(',', '.')), zone) : undefined),
    () => fromParts(text, zone, order),
    () => DateTime.fromRFC2822(text, { setZone: true }),
  ];
  return firstValid(readers);
}
