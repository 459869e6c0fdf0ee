import type { DateTime } from 'luxon';
import { LOCALES, longDate, safeLink, timeOf, zoneOf } from '../citation';
import type { Logo, Note, NoteItem, NoteLanguage, NoteTemplate, Quote } from '../notes';
import { Problem } from '../problem';
import { oneLine } from '../sentences';

const WORDS = {
  en: {
    title: 'Morning note',
    summary: 'Summary',
    view: 'View: ',
    zone: (zone: string) => `Times are ${zone}.`,
    quote: ({ text, source }: Quote) => `“${text}” (${source})`,
  },
  zh: {
    title: '晨报',
    summary: '核心观点',
    view: '点评：',
    zone: (zone: string) => `时间均为 ${zone}。`,
    quote: ({ text, source }: Quote) => `“${text}”（${source}）`,
  },
};

/** In points. */
const LOGO_BOX = { width: 130, height: 30 };

export interface PageEntry {
  number: number;
  headline: string;
  url: string | null;
  facts: string;
  /** Source and time. */
  byline: string;
  quotes: string[];
  view: string;
}

/** A note with all its words in place. Each format only lays it out. */
export interface NotePage {
  language: NoteLanguage;
  title: string;
  firm: string;
  author: string;
  /** At its size on the page, in points. */
  logo: Logo | null;
  date: string;
  summary: string;
  /** Only the first can lack a name. */
  sections: { name: string; entries: PageEntry[] }[];
  /** Which zone the times are in, and the disclaimer. */
  smallPrint: string[];
  labels: Record<'summary' | 'view', string>;
}

export const noteTitle = ({ title, language }: Pick<Note, 'title' | 'language'>) =>
  oneLine(title) || WORDS[language].title;

export const logoAddress = ({ type, base64 }: Logo) => `data:image/${type === 'jpg' ? 'jpeg' : type};base64,${base64}`;

/** Whether it puts anything on the page. */
export const isPrinted = ({ kind, headline, facts, view, quotes }: NoteItem) =>
  kind === 'event' && (quotes.length > 0 || (headline + facts + view).trim() !== '');

/** Fails for a note that is gone, or has nothing to print. */
export function sendable(note: Note | null | undefined): Note {
  if (!note) throw new Problem('unknownNote');
  if (!note.summary.trim() && !note.items.some(isPrinted)) throw new Problem('noteIsBlank');
  return note;
}

function fitted(logo: Logo): Logo {
  const scale = Math.min(LOGO_BOX.width / logo.width, LOGO_BOX.height / logo.height);
  return { ...logo, width: logo.width * scale, height: logo.height * scale };
}

/** As short as it can be beside the note's own date. */
function shortTime(published: string, date: DateTime, language: NoteLanguage): string {
  const time = timeOf(published).setZone(date.zone);
  const year = time.hasSame(date, 'year') ? undefined : 'numeric';
  const day = time.toLocaleString({ year, month: 'short', day: 'numeric' }, { locale: LOCALES[language] });
  return `${time.hasSame(date, 'day') ? '' : `${day} `}${time.toFormat('HH:mm')}`;
}

/** Sections with no event are left out. */
export function composeNote(note: Note, { firm, author, logo, disclaimer }: NoteTemplate): NotePage {
  const { language } = note;
  const [words, date] = [WORDS[language], timeOf(note.date)];
  const sections: NotePage['sections'] = [{ name: '', entries: [] }];
  let number = 0;
  for (const item of note.items) {
    const headline = oneLine(item.headline);
    if (item.kind === 'section' && headline) sections.push({ name: headline, entries: [] });
    if (!isPrinted(item)) continue;
    sections.at(-1)!.entries.push({
      number: ++number,
      headline,
      url: safeLink(item.url),
      facts: item.facts.trim(),
      byline: [item.source, item.published && shortTime(item.published, date, language)].filter(Boolean).join(' '),
      quotes: item.quotes.map(words.quote),
      view: item.view.trim(),
    });
  }
  const hasTimes = note.items.some((item) => item.published && isPrinted(item));
  return {
    language,
    title: noteTitle(note),
    firm: oneLine(firm),
    author: oneLine(author),
    logo: logo && fitted(logo),
    date: longDate(date, language),
    summary: note.summary.trim(),
    sections: sections.filter(({ entries }) => entries.length > 0),
    smallPrint: [hasTimes ? words.zone(zoneOf(date)) : '', disclaimer.trim()].filter(Boolean),
    labels: { summary: words.summary, view: words.view },
  };
}
