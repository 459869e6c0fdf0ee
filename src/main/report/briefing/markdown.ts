import type { Briefing, BriefingEntry } from '../../../shared/reports';

const BAR_CHARACTERS = 24;

/** On one line, with nothing in it that Markdown would act on. */
const plain = (text: string) =>
  text
    .replaceAll(/[\s\p{Cc}]+/gu, ' ')
    .replaceAll(/[\\`*_[\]|~#$]|&(?=#?\w+;)/g, '\\$&')
    .replaceAll('<', '&lt;')
    .replace(/^[-+=>]/, '\\$&')
    .replace(/^(\d+)([.)] )/, '$1\\$2');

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
  `### ${url ? `[${plain(title)}](${url.replaceAll(/[()\\]/g, (character) => `%${character.charCodeAt(0).toString(16)}`)})` : plain(title)}`,
  [byline, ...tags.map(({ text }) => text)].map(plain).join(' · '),
  plain(excerpt),
  note &&
    `> ${note
      .split('\n')
      .map((line, i) => (i === 0 ? noteLabel : '') + plain(line))
      .join('  \n> ')}`,
];

export const toMarkdown = ({ title, summary, chart, groups, noteLabel }: Briefing) =>
  `${[
    `# ${plain(title)}`,
    summary,
    chart.bars.length > 0 && chartOf(chart),
    ...groups.flatMap(({ name, stories, entries }) => [
      `## ${plain(name)} (${stories})`,
      ...entries.flatMap((entry) => entryOf(entry, noteLabel)),
    ]),
  ]
    .filter(Boolean)
    .join('\n\n')}\n`;
