import { DateTime } from 'luxon';
import type { Article } from './articles';
import type { NoteLanguage } from './notes';
import { oneLine } from './sentences';

export const LOCALES = { en: 'en-GB', zh: 'zh-CN' };

/** Keeps the offset that the text gives. */
export const timeOf = (iso: string) => DateTime.fromISO(iso, { setZone: true });

/** Such as "UTC+8", which means the same to every reader, as "CST" does not. */
export const zoneOf = (time: DateTime) => (time.offset === 0 ? 'UTC' : `UTC${time.toFormat('Z')}`);

export const zonedTime = (time: DateTime, language: NoteLanguage) =>
  `${time.toLocaleString(DateTime.DATETIME_MED, { locale: LOCALES[language] })} ${zoneOf(time)}`;

export const longDate = (time: DateTime, language: NoteLanguage) =>
  time.toLocaleString(DateTime.DATE_HUGE, { locale: LOCALES[language] }).replace('日星期', '日 星期');

/** The address, if it is one that a document may link to. */
export const safeLink = (url: string | null) =>
  url && /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url).href : null;

/** A passage with its source, to paste elsewhere. */
export function citation(
  passage: string,
  { source, title, published, url }: Pick<Article, 'source' | 'title' | 'published' | 'url'>,
  language: NoteLanguage,
): string {
  const parts = [source, oneLine(title), published && zonedTime(timeOf(published), language)].filter(Boolean);
  const from = language === 'zh' ? `——${parts.join('，')}` : `— ${parts.join(', ')}`;
  return [`“${passage}”`, from, safeLink(url)].filter(Boolean).join('\n');
}
