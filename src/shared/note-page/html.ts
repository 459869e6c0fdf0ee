// One markup serves the preview, the web page, the PDF and mail.
import { markup, type Markup } from '../markup';
import { logoAddress, type NotePage, type PageEntry } from './compose';
import { COLORS, FIXED, PAPER, SCALED, splitAtChineseMarks, type Layout } from './layout';

const { ink, navy, accent, grey, rule, tint } = COLORS;
const { leading, gap, padding } = SCALED;
const MAIL_LAYOUT = { size: 10.5, columns: 1 } as const;

const CHINESE_FONTS = `'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC'`;
const FONTS = `Arial, 'Liberation Sans', Helvetica, ${CHINESE_FONTS}, 'Noto Emoji', sans-serif`;

const stylesFor = ({ size, columns }: Omit<Layout, 'isOnePage'>) => ({
  note: `color:#${ink};background:#fff;font-family:${FONTS};font-size:${size}pt;line-height:${leading};overflow-wrap:anywhere`,
  masthead: `width:100%;height:${FIXED.masthead}pt;margin-bottom:${size}pt;border-collapse:collapse;border-bottom:2pt solid #${navy}`,
  left: `width:60%;padding:0 0 6pt;vertical-align:bottom`,
  right: `padding:0 0 6pt;vertical-align:bottom;text-align:right`,
  title: `margin:0;color:#${navy};font-size:${FIXED.title}pt;font-weight:700;line-height:1.2`,
  date: `margin:0;color:#${grey};font-size:${FIXED.date}pt`,
  firm: `margin:0;color:#${navy};font-size:${FIXED.firm}pt;font-weight:700;line-height:1.2`,
  logo: 'margin-bottom:2pt;vertical-align:bottom',
  summary: `margin:0 0 1em;padding:${padding}em;background:#${tint}`,
  label: `color:#${navy};font-weight:700`,
  events: columns === 2 ? `columns:2;column-gap:${PAPER.gutter}pt` : '',
  section: `margin:0 0 ${gap / SCALED.section}em;padding:${SCALED.aboveSection / SCALED.section}em 0 .15em;border-bottom:.75pt solid #${navy};color:#${navy};font-size:${SCALED.section}em;font-weight:700;break-after:avoid`,
  entry: `padding-bottom:${gap}em;break-inside:avoid`,
  text: 'margin:0',
  number: `color:#${accent};font-weight:700`,
  headline: `color:#${ink};font-weight:700;text-decoration:none`,
  byline: `display:inline-block;color:#${grey};font-size:${SCALED.byline}em;line-height:1`,
  quote: `margin:0;padding-left:.6em;border-left:1.5pt solid #${rule};color:#${grey}`,
  mark: `font-family:${CHINESE_FONTS}`,
  view: `margin:0;color:#${navy}`,
  smallPrint: `margin:${0.8 * FIXED.smallPrint}pt 0 0;padding-top:.6em;border-top:.5pt solid #${rule};color:#${grey};font-size:${FIXED.smallPrint}pt`,
});

type Styled = (name: keyof ReturnType<typeof stylesFor>) => Markup;

/** With its line breaks. Chinese shares its quotation marks with English, so Arial would set them narrow. */
const typeset = (text: string, as: Styled) =>
  text
    .split('\n')
    .map(
      (line, row) =>
        markup`${row > 0 && markup`<br>`}${splitAtChineseMarks(line).map((part, i) => (i % 2 ? markup`<span ${as('mark')}>${part}</span>` : part))}`,
    );

function entryOf({ number, headline, url, facts, byline, quotes, view }: PageEntry, label: string, as: Styled) {
  const source = byline && markup` <span ${as('byline')}>${byline}</span>`;
  const title = url
    ? markup`<a ${as('headline')} href="${url}" rel="noreferrer">${typeset(headline, as)}</a>`
    : markup`<b ${as('headline')}>${typeset(headline, as)}</b>`;
  return markup`
<div ${as('entry')}>
<p ${as('text')}><span ${as('number')}>${number}.</span> ${title}${!facts && source}</p>
${facts && markup`<p ${as('text')}>${typeset(facts, as)}${source}</p>`}
${quotes.map((quote) => markup`<blockquote ${as('quote')}>${typeset(quote, as)}</blockquote>`)}
${view && markup`<p ${as('view')}><b>${label}</b>${typeset(view, as)}</p>`}
</div>`;
}

function bodyOf(page: NotePage, as: Styled, logoSource?: string): Markup {
  const { title, firm, author, logo, date, summary, sections, smallPrint, labels } = page;
  const pixels = (points: number) => Math.ceil((points * 4) / 3);
  const picture =
    logo &&
    markup`<img ${as('logo')} src="${logoSource ?? logoAddress(logo)}" width="${pixels(logo.width)}" height="${pixels(logo.height)}" alt="">`;
  return markup`<div ${as('note')} lang="${page.language === 'zh' ? 'zh-CN' : 'en'}">
<table ${as('masthead')} role="presentation"><tr>
<td ${as('left')}><h1 ${as('title')}>${title}</h1><p ${as('date')}>${[date, author].filter(Boolean).join(' · ')}</p></td>
<td ${as('right')}>${picture}${firm && markup`<p ${as('firm')}>${firm}</p>`}</td>
</tr></table>
${summary && markup`<p ${as('summary')}><b ${as('label')}>${labels.summary}</b><br>${typeset(summary, as)}</p>`}
<div ${as('events')}>${sections.map(
    ({ name, entries }) =>
      markup`${name && markup`<h2 ${as('section')}>${name}</h2>`}${entries.map((entry) => entryOf(entry, labels.view, as))}`,
  )}</div>
${smallPrint.length > 0 && markup`<p ${as('smallPrint')}>${typeset(smallPrint.join(' '), as)}</p>`}
</div>`;
}

/** With its styles apart, since the window allows none inline. */
export const pageMarkup = (page: NotePage, layout: Layout) => ({
  body: bodyOf(page, (name) => markup`class="${name}"`),
  styles: Object.entries(stylesFor(layout))
    .map(([name, style]) => `.${name}{${style}}`)
    .join('\n'),
});

/** In one column and with inline styles, which is all that mail programs keep. */
export function mailHtml(page: NotePage, logoSource?: string): string {
  const styles = stylesFor(MAIL_LAYOUT);
  const body = bodyOf(page, (name) => markup`style="${styles[name]}"`, logoSource);
  return markup`<meta charset="utf-8"><div style="max-width:680px">${body}</div>`.source;
}
