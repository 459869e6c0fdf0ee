import {
  ExternalHyperlink,
  HeadingLevel,
  Paragraph,
  Table,
  TableBorders,
  TableCell,
  TableRow,
  type TextRun,
} from 'docx';
import type { Briefing, BriefingEntry } from '../../../shared/reports';
import { pack, pageNumbers, runs } from '../word-parts';

const [BLUE, AMBER, DARK_AMBER, GREY, INK] = ['2456C9', 'E9B55C', '955A00', '5E6777', '1A1E26'];
const BAR_CHARACTERS = 36;
/** In twentieths of a point. */
const COLUMNS = [2600, 6400];
const FONT = { ascii: 'Calibri', hAnsi: 'Calibri', eastAsia: 'Microsoft YaHei' };

const small = (text: string, color = GREY) => runs(text, { color, size: 18 });

/** Bars of block characters, which every word processor shows alike and the analyst can still edit. */
function chartOf({ title, legend, bars }: Briefing['chart']) {
  const length = (stories: number) => Math.ceil((BAR_CHARACTERS * stories) / bars[0]!.stories);
  const blocks = (count: number, color: string) => runs('█'.repeat(count), { color, font: 'Courier New', size: 20 });
  const cell = (column: number, children: TextRun[]) =>
    new TableCell({
      width: { size: COLUMNS[column]!, type: 'dxa' },
      children: [new Paragraph({ children, spacing: { after: 30 } })],
    });
  const key = legend
    ? [...small('    ■ ', BLUE), ...small(legend[0]), ...small('    ■ ', AMBER), ...small(legend[1])]
    : [];
  const rows = bars.map(({ name, stories, suggested }) => {
    const sure = length(stories - suggested);
    return new TableRow({
      children: [
        cell(0, runs(name)),
        cell(1, [...blocks(sure, BLUE), ...blocks(length(stories) - sure, AMBER), ...small(`  ${stories}`)]),
      ],
    });
  });
  return [
    new Paragraph({ children: [...runs(title, { bold: true }), ...key], spacing: { before: 240 } }),
    new Table({ rows, columnWidths: COLUMNS, borders: TableBorders.NONE }),
  ];
}

function entryOf({ title, byline, url, excerpt, note, tags }: BriefingEntry, noteLabel: string): Paragraph[] {
  return [
    new Paragraph({
      heading: HeadingLevel.HEADING_2,
      children: url ? [new ExternalHyperlink({ link: url, children: runs(title, { color: BLUE }) })] : runs(title),
    }),
    new Paragraph({
      keepNext: Boolean(excerpt || note),
      children: [
        ...small(byline),
        ...tags.flatMap(({ text, suggested }) => small(`   ${text}`, suggested ? DARK_AMBER : BLUE)),
      ],
    }),
    ...(excerpt ? [new Paragraph({ children: runs(excerpt) })] : []),
    ...(note
      ? [new Paragraph({ shading: { fill: 'F4F6FA' }, children: [...runs(noteLabel, { bold: true }), ...runs(note)] })]
      : []),
  ];
}

export function toWord(briefing: Briefing): Promise<Buffer> {
  const { title, summary, chart, groups, noteLabel } = briefing;
  const heading = (size: number, before: number) => ({
    run: { size, bold: true, color: INK, font: FONT },
    paragraph: { keepNext: true, spacing: { before, after: 40 } },
  });
  const children = [
    new Paragraph({ heading: HeadingLevel.TITLE, children: runs(title) }),
    new Paragraph({ children: small(summary) }),
    ...(chart.bars.length > 0 ? chartOf(chart) : []),
    ...groups.flatMap(({ name, stories, entries }) => [
      ...(name
        ? [
            new Paragraph({
              heading: HeadingLevel.HEADING_1,
              thematicBreak: true,
              children: [...runs(name), ...small(`  ${stories}`)],
            }),
          ]
        : []),
      ...entries.flatMap((entry) => entryOf(entry, noteLabel)),
    ]),
  ];
  const styles = {
    document: { run: { font: FONT, size: 21, language: { eastAsia: 'zh-CN' } }, paragraph: { spacing: { after: 60 } } },
    title: heading(44, 0),
    heading1: heading(28, 400),
    heading2: heading(22, 200),
  };
  return pack(briefing, { default: styles }, [{ children, footers: pageNumbers() }]);
}
