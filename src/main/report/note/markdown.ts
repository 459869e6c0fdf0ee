import type { NotePage, PageEntry } from '../../../shared/note-page/compose';
import { blocks, linked, plain, plainLines } from '../markdown-parts';

const entryOf = ({ number, headline, url, facts, byline, quotes, view }: PageEntry, label: string) => [
  `### ${number}\\. ${linked(headline, url)}`,
  [plainLines(facts), byline && `(${plain(byline)})`].filter(Boolean).join(' '),
  ...quotes.map((quote) => `> ${plain(quote)}`),
  view && `**${label.trim()}** ${plainLines(view)}`,
];

export const toMarkdown = ({ title, date, firm, author, summary, sections, smallPrint, labels }: NotePage) =>
  blocks([
    `# ${plain(title)}`,
    plain([date, firm, author].filter(Boolean).join(' · ')),
    summary && `**${labels.summary}**  \n${plainLines(summary)}`,
    ...sections.flatMap(({ name, entries }) => [
      name && `## ${plain(name)}`,
      ...entries.flatMap((entry) => entryOf(entry, labels.view)),
    ]),
    smallPrint.length > 0 && '---',
    ...smallPrint.map((text) => plainLines(text)),
  ]);
