// Finds a date among other words, as in "March 2, 2026 Monday 9:20 AM GMT, Final Edition".
import { parseDate } from '../dates';

const MONTH = String.raw`(?<!\p{L})\p{Script=Latin}{3,10}\.?`;
const DAY = new RegExp(
  [
    String.raw`(?<!\d)\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?(?!\d)(?: ?日)?`,
    String.raw`(?<![\d:])\d\d?(?:\.|st|nd|rd|th|er)? (?:de )?${MONTH},? (?:de )?\d{4}(?!\d)`,
    String.raw`${MONTH} \d\d?(?:st|nd|rd|th)?,? \d{4}(?!\d)`,
  ].join('|'),
  'iu',
);
const CLOCK = /(?:(上午|下午) ?)?(?<![\d:+])(\d\d?:\d\d(?::\d\d)?)(?: ?([AaPp])\.?[Mm]\b\.?)?/;
const ZONE = /^ ?(?:((?:GMT|UTC)? ?[+-]\d\d?(?::?\d\d)?|[A-Z]{1,4}\b)|(E|C|P)(?:astern|entral|acific)\b)/;
const LONGEST = 200;

export interface FoundDate {
  /** With its time and zone, then with its time, then alone: the first that can be read counts. */
  readings: string[];
  /** What the line says before the day. */
  before: string;
}

export function findDate(line: string): FoundDate | undefined {
  if (line.length > LONGEST) return undefined;
  const text = line.normalize('NFKC').replaceAll(/\s+/g, ' ').trim();
  const found = DAY.exec(text);
  const day = found?.[0].replace(/(?<=\d)er\b/, '').replaceAll(/ ?([年月日]) ?/g, '$1');
  if (!found || !day || !parseDate(day, 'utc', 'dmy')) return undefined;

  const before = text.slice(0, found.index);
  const rest = `${text.slice(found.index + found[0].length)} | ${before}`;
  const clock = CLOCK.exec(rest);
  if (!clock) return { readings: [day], before };
  const [whole, chineseHalf = '', figures, half] = clock;
  const time = `${day} ${chineseHalf}${figures}${half ? ` ${half}M` : ''}`;
  const [, zone, american] = ZONE.exec(rest.slice(clock.index + whole.length)) ?? [];
  const zoned = zone ?? (american && `${american}T`);
  return { readings: [...(zoned ? [`${time} ${zoned.trim()}`] : []), time, day], before };
}

/** The readings of a line that begins with its date, or with a weekday or a time and then the date. */
export function dateLine(line: string): string[] | undefined {
  const found = findDate(line);
  if (found) return /^(?:[\p{L}-]+\.?,? |[\d:]+(?: [A-Z]+)*,? )?$/u.test(found.before) ? found.readings : undefined;
  // A monthly gives no day.
  const first = `1 ${line.trim()}`;
  return /^1 \p{L}+,? \d{4}$/u.test(first) && parseDate(first, 'utc', 'dmy') ? [first] : undefined;
}
