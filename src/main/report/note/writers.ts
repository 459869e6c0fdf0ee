import type { NotePage } from '../../../shared/note-page/compose';
import { pageMarkup } from '../../../shared/note-page/html';
import { PAPER, layoutOf } from '../../../shared/note-page/layout';
import { plainText } from '../../../shared/note-page/plain-text';
import { standalonePage } from '../page';
import { toMarkdown } from './markdown';

const { width, side, top, bottom } = PAPER;
const SHEET = `
@page { margin: ${top}pt ${side}pt ${bottom}pt; }
body { margin: 0; background: #fff; print-color-adjust: exact; }
@media screen { body { max-width: ${width - 2 * side}pt; margin: 0 auto; padding: ${top}pt 16px; } }
@media screen and (min-width: 1000px) { body { zoom: 1.3; } }
@media screen and (max-width: 600px) { body .note { font-size: 11pt; } body .events { columns: auto; } }
`;

function toHtml(page: NotePage): string {
  const { body, styles } = pageMarkup(page, layoutOf(page));
  return standalonePage(page.language, `${page.title} | ${page.date}`, SHEET + styles, body);
}

export const NOTE_WRITERS = {
  html: toHtml,
  md: toMarkdown,
  txt: (page: NotePage) => `${plainText(page)}\n`,
  docx: async (page: NotePage) => (await import('./word')).toWord(page),
  eml: async (page: NotePage) => (await import('./mail')).toMail(page),
};
