import i18next, { t } from 'i18next';
import { DateTime } from 'luxon';

export const percent = (fraction: number) => `${Math.round(100 * fraction)}%`;

/** A metric in points out of 100. */
export const points = (fraction: number | null) => (fraction === null ? '–' : (100 * fraction).toFixed(1));

export const count = (number: number) => number.toLocaleString(i18next.language);

export const duration = (seconds: number) =>
  seconds < 90
    ? t('time.seconds', { count: Math.ceil(seconds) })
    : seconds < 7200
      ? t('time.minutes', { count: Math.round(seconds / 60) })
      : t('time.hours', { count: Math.round(seconds / 3600) });

/** The clock time as the ISO text gives it, which for an article is in the library's zone. */
export const wallClock = (iso: string, options: Intl.DateTimeFormatOptions) =>
  new Date(`${iso.slice(0, 19)}Z`).toLocaleString(i18next.language, { ...options, timeZone: 'UTC' });

const DATE_AND_TIME = 'yyyy-MM-dd HH:mm';
/** Nearer than this, a date needs no year. */
const RECENT_DAYS = 180;

/** The app's one style of date, in the zone that the ISO text gives. For an article that is the library's. */
export const dateAndTime = (iso: string) => DateTime.fromISO(iso, { setZone: true }).toFormat(DATE_AND_TIME);

/** The same for a narrow column, without the parts that matter least. */
export function shortTime(iso: string): string {
  const time = DateTime.fromISO(iso, { setZone: true });
  if (time.hasSame(DateTime.now(), 'day')) return time.toFormat('HH:mm');
  return time.toFormat(Math.abs(time.diffNow('days').days) < RECENT_DAYS ? 'MM-dd HH:mm' : 'yyyy-MM-dd');
}

export const moment = (iso: string) => DateTime.fromISO(iso).toFormat(DATE_AND_TIME);

/** Lets the browser choose Chinese glyphs and line breaks, whatever the window's language. */
export const languageOf = (text: string) => (/\p{Script=Han}/u.test(text) ? 'zh-CN' : 'en');

export const signedPoints = (fraction: number) => `${fraction < 0 ? '−' : '+'}${points(Math.abs(fraction))}`;

export const ago = (iso: string) =>
  Math.abs(Date.parse(iso) - Date.now()) < 60_000
    ? t('time.now')
    : DateTime.fromISO(iso).toRelative({ locale: i18next.language })!;

export const inZone = (time: number, zone: string) => DateTime.fromMillis(time, { zone }).toFormat(DATE_AND_TIME);

export const fileName = (path: string) => path.split(/[\\/]/).at(-1)!;
