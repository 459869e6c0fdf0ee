// Chooses the largest type at which a note fits one page. Word cannot be asked, so the lines are counted here.
import { widthOf } from '../text-width';
import type { NotePage, PageEntry } from './compose';

/** A4, in points. */
export const PAPER = { width: 595.3, height: 841.9, side: 38, top: 34, bottom: 36, gutter: 16 };
export const COLORS = {
  ink: '1A1E26',
  navy: '14315F',
  accent: 'B4531A',
  grey: '5E6777',
  rule: 'C5CCD8',
  tint: 'F0F3F8',
};
/** Sizes of type and of spaces, in points. */
export const FIXED = { masthead: 52, title: 21, firm: 11, date: 8.5, smallPrint: 6.5 };
/** And those that follow the text's size, in ems. */
export const SCALED = { leading: 1.36, byline: 0.85, section: 1.1, aboveSection: 0.3, gap: 0.6, padding: 0.7 };

export interface Layout {
  /** Of the text, in points. */
  size: number;
  columns: 1 | 2;
  isOnePage: boolean;
}

const CHOICES = [
  ...[11, 10].map((size) => ({ size, columns: 1 as const })),
  ...[10, 9.5, 9, 8.5, 8, 7.5].map((size) => ({ size, columns: 2 as const })),
];
const LONG_NOTE = { size: 9.5, columns: 2 } as const;
const BOLD = 1.07;
/** Fonts differ a little from one computer to the next. */
const USABLE = 0.98;

/** What stays on one line: a word, or a Chinese character with the punctuation after it. */
const UNBROKEN = /(?:[^\s\u2E80-\uFFEF]+|[\u2E80-\uFFEF])[，。、；：！？）》”]* */gu;

/** Every second part is a quotation mark of a Chinese text, which is as wide as a character. An apostrophe is none. */
export const splitAtChineseMarks = (line: string) =>
  /\p{Script=Han}/u.test(line) ? line.split(/([“”‘]|’(?![a-z]))/i) : [line];

/** `width` is in ems, and `tail` is that of something which follows the text. */
function linesOf(text: string, width: number, tail = 0): number {
  if (!text && !tail) return 0;
  let [lines, used] = [0, 0];
  for (const paragraph of text.split('\n')) {
    [lines, used] = [lines + 1, 0];
    const widened = splitAtChineseMarks(paragraph)
      .map((part, i) => (i % 2 ? '》' : part))
      .join('');
    for (const word of widened.match(UNBROKEN) ?? []) {
      if (used > 0 && used + widthOf(word.trimEnd()) > width) [lines, used] = [lines + 1, 0];
      used += widthOf(word);
      for (; used > width + 1; used -= width) lines++;
    }
  }
  return lines + Number(used + tail > width);
}

function entryHeight({ number, headline, facts, byline, quotes, view }: PageEntry, label: string, width: number) {
  const tail = byline ? SCALED.byline * widthOf(byline) + 0.5 : 0;
  const boldWidth = /\p{Script=Han}/u.test(headline) ? width : width / BOLD;
  const lines =
    linesOf(`${number}. ${headline}`, boldWidth, facts ? 0 : tail) +
    linesOf(facts, width, facts ? tail : 0) +
    quotes.reduce((sum, quote) => sum + linesOf(quote, width - 1), 0) +
    linesOf(view && label + view, width - 0.3);
  return lines * SCALED.leading + SCALED.gap;
}

function heightOf(page: NotePage, { size, columns }: Omit<Layout, 'isOnePage'>): number {
  const { leading, padding, gap, section } = SCALED;
  const whole = PAPER.width - 2 * PAPER.side;
  const column = (whole - (columns - 1) * PAPER.gutter) / columns / size;
  // A heading stays with its first event, and no event is split between columns.
  const blocks = page.sections.flatMap(({ name, entries }) =>
    entries.map(
      (entry, i) =>
        entryHeight(entry, page.labels.view, column) +
        (name && i === 0
          ? linesOf(name, column / section / BOLD) * section * leading + gap + SCALED.aboveSection + 0.3
          : 0),
    ),
  );
  const total = blocks.reduce((sum, block) => sum + block, 0);
  let [left, body] = [0, total];
  for (const block of columns === 2 ? blocks : []) body = Math.min(body, Math.max((left += block), total - left));
  const summary = page.summary
    ? (1 + linesOf(page.summary, whole / size - 2 * padding)) * leading + 2 * padding + 1
    : 0;
  const smallPrint = linesOf(page.smallPrint.join(' '), whole / FIXED.smallPrint) * leading + 1.5;
  const title = (linesOf(page.title, (0.6 * whole) / FIXED.title) - 1) * FIXED.title * 1.2;
  return FIXED.masthead + title + size * (1 + summary + body) + FIXED.smallPrint * smallPrint;
}

export function layoutOf(page: NotePage): Layout {
  const room = USABLE * (PAPER.height - PAPER.top - PAPER.bottom);
  const fitting = CHOICES.find((choice) => heightOf(page, choice) <= room);
  return { ...(fitting ?? LONG_NOTE), isOnePage: Boolean(fitting) };
}
