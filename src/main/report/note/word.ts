import {
  ExternalHyperlink,
  HeadingLevel,
  ImageRun,
  Paragraph,
  Table,
  TableBorders,
  TableCell,
  TableRow,
  type ISectionOptions,
  type IStylesOptions,
} from 'docx';
import type { NotePage, PageEntry } from '../../../shared/note-page/compose';
import { COLORS, FIXED, PAPER, SCALED, layoutOf } from '../../../shared/note-page/layout';
import { pack, pageNumbers, runs } from '../word-parts';

const { ink, navy, accent, grey, rule, tint } = COLORS;
const FONT = { ascii: 'Arial', hAnsi: 'Arial', cs: 'Arial', eastAsia: 'Microsoft YaHei' };

// Word measures spaces in twentieths of a point, type in halves and lines in eighths.
const twips = (points: number) => Math.round(20 * points);
const halves = (points: number) => Math.round(2 * points);
const border = (color: string, points: number, space = 0) => ({
  style: 'single' as const,
  color,
  size: 8 * points,
  space,
});
/** Exact, since a Chinese font's own line is nearly twice its size. */
const leading = (size: number, ems = SCALED.leading) => ({ line: twips(size * ems), lineRule: 'exact' as const });

function stylesFor(size: number): IStylesOptions {
  const padding = Math.round(SCALED.padding * size);
  const box = border(tint, 0.5, padding);
  const style = (id: string, name: string, paragraph: object, type: object = {}) => ({
    id,
    name,
    paragraph,
    run: type,
  });
  return {
    default: {
      document: {
        run: {
          font: FONT,
          size: halves(size),
          color: ink,
          language: { value: 'en-GB', eastAsia: 'zh-CN' },
        },
      },
      title: {
        run: { size: halves(FIXED.title), bold: true, color: navy },
        paragraph: { spacing: leading(FIXED.title, 1.25) },
      },
      heading1: {
        run: { size: halves(SCALED.section * size), bold: true, color: navy },
        paragraph: {
          keepNext: true,
          spacing: {
            ...leading(SCALED.section * size),
            before: twips(SCALED.aboveSection * size),
            after: twips(SCALED.gap * size),
          },
        },
      },
    },
    paragraphStyles: [
      style('Dateline', 'Dateline', { spacing: leading(FIXED.date) }, { size: halves(FIXED.date), color: grey }),
      style(
        'Firm',
        'Firm',
        { alignment: 'right', spacing: leading(FIXED.firm) },
        { size: halves(FIXED.firm), bold: true, color: navy },
      ),
      style('Summary', 'Summary', {
        spacing: leading(size),
        shading: { fill: tint },
        border: { top: box, bottom: box, left: box, right: box },
        indent: { left: twips(padding), right: twips(padding) },
      }),
      style('Item', 'Item', { spacing: leading(size), keepLines: true }),
      style('Space', 'Space', { spacing: leading(size, 0.9) }),
      style(
        'SmallPrint',
        'Small print',
        { spacing: leading(FIXED.smallPrint), border: { top: border(rule, 0.5, 4) } },
        { size: halves(FIXED.smallPrint), color: grey },
      ),
    ],
  };
}

function mastheadOf({ title, date, author, firm, logo }: NotePage): Table {
  const widths = [0.6, 0.4].map((share) => twips(share * (PAPER.width - 2 * PAPER.side)));
  const picture =
    logo &&
    new ImageRun({
      type: logo.type,
      data: Buffer.from(logo.base64, 'base64'),
      transformation: { width: (logo.width * 4) / 3, height: (logo.height * 4) / 3 },
    });
  const cells = [
    [
      new Paragraph({ heading: HeadingLevel.TITLE, children: runs(title) }),
      new Paragraph({ style: 'Dateline', children: runs([date, author].filter(Boolean).join(' · ')) }),
    ],
    [
      ...(picture ? [new Paragraph({ alignment: 'right', children: [picture] })] : []),
      ...(firm || !picture ? [new Paragraph({ style: 'Firm', children: runs(firm) })] : []),
    ],
  ].map(
    (children, i) => new TableCell({ children, verticalAlign: 'bottom', width: { size: widths[i]!, type: 'dxa' } }),
  );
  return new Table({
    columnWidths: widths,
    margins: { left: 0, right: 0, bottom: twips(5) },
    borders: { ...TableBorders.NONE, bottom: border(navy, 2) },
    rows: [new TableRow({ children: cells })],
  });
}

function entryOf({ number, headline, url, facts, byline, quotes, view }: PageEntry, label: string, size: number) {
  const title = runs(headline, { bold: true });
  const source = byline
    ? runs(` ${byline.replaceAll(' ', '\u00A0')}`, { color: grey, size: halves(SCALED.byline * size) })
    : [];
  const parts = [
    {
      children: [
        ...runs(`${number}. `, { bold: true, color: accent }),
        ...(url ? [new ExternalHyperlink({ link: url, children: title })] : title),
        ...(facts ? [] : source),
      ],
    },
    ...(facts ? [{ children: [...runs(facts), ...source] }] : []),
    ...quotes.map((quote) => ({
      children: runs(quote, { color: grey }),
      border: { left: border(rule, 1.5, 4) },
      indent: { left: twips(6) },
    })),
    ...(view ? [{ children: [...runs(label, { bold: true, color: navy }), ...runs(view, { color: navy })] }] : []),
  ];
  const last = { spacing: { ...leading(size), after: twips(SCALED.gap * size) } };
  return parts.map(
    (part, i) => new Paragraph({ style: 'Item', ...part, ...(i === parts.length - 1 ? last : { keepNext: true }) }),
  );
}

export function toWord(page: NotePage): Promise<Buffer> {
  const { firm, author, summary, sections, smallPrint, labels } = page;
  const { size, columns } = layoutOf(page);
  const [side, top, bottom] = [twips(PAPER.side), twips(PAPER.top), twips(PAPER.bottom)];
  const part = (count: number, children: ISectionOptions['children']): ISectionOptions => ({
    properties: {
      type: 'continuous',
      column: { count, space: twips(PAPER.gutter) },
      page: {
        size: { width: twips(PAPER.width), height: twips(PAPER.height) },
        margin: { left: side, right: side, top, bottom, footer: bottom / 2 },
      },
    },
    footers: pageNumbers(),
    children,
  });
  const box = new Paragraph({
    style: 'Summary',
    children: [...runs(labels.summary, { bold: true, color: navy }), ...runs(`\n${summary}`)],
  });
  const events = sections.flatMap(({ name, entries }) => [
    ...(name
      ? [
          new Paragraph({
            heading: HeadingLevel.HEADING_1,
            border: { bottom: border(navy, 0.75, 1) },
            children: runs(name),
          }),
        ]
      : []),
    ...entries.flatMap((entry) => entryOf(entry, labels.view, size)),
  ]);
  return pack(
    page,
    stylesFor(size),
    [
      part(1, [
        mastheadOf(page),
        ...(summary ? [new Paragraph({ style: 'Space' }), box, new Paragraph({ style: 'Space' })] : []),
      ]),
      part(columns, events),
      part(1, [new Paragraph({ style: 'SmallPrint', children: runs(smallPrint.join(' ')) })]),
    ],
    author || firm || undefined,
  );
}
