import type { Briefing, BriefingEntry } from '../../../shared/reports';
import { blocks, linked, plain, plainLines } from '../markdown-parts';

const BAR_CHARACTERS = 24;

function chartOf({ title, legend, bars }: Briefing['chart']): string {
  const length = (stories: number) => Math.ceil((BAR_CHARACTERS * stories) / bars[0]!.stories);
  const rows = bars.map(
    ({ name, stories, suggested }) =>
      `| ${plain(name)} | ${stories} | ${'█'.repeat(length(stories - suggested)).padEnd(length(stories), '░')} |`,
  );
  return [`| ${title} | | ${legend ? `█ ${legend[0]} ░ ${legend[1]}` : ''} |`, '| --- | ---: | --- |', ...rows].join(
    '\n',
  );
}

const entryOf = ({ title, byline, url, excerpt, note, tags }: BriefingEntry, noteLabel: string) => [
  `### ${linked(title, url)}`,
  [byline, ...tags.map(({ text }) => text)].map(plain).join(' · '),
  plain(excerpt),
  note && `> ${noteLabel}${plainLines(note, '> ')}`,
];

export const toMarkdown = ({ title, summary, chart, groups, noteLabel }: Briefing) =>
  blocks([
    `# ${plain(title)}`,
    summary,
    chart.bars.length > 0 && chartOf(chart),
    ...groups.flatMap(({ name, stories, entries }) => [
      name && `## ${plain(name)} (${stories})`,
      ...entries.flatMap((entry) => entryOf(entry, noteLabel)),
    ]),
  ]);
