import { DateTime } from 'luxon';
import type { Article } from '../../../shared/articles';
import type { Briefing, BriefingEntry, BriefingGroup, ReportSetup } from '../../../shared/reports';

const MOST_BARS = 12;
const EXCERPT = { latin: 320, chinese: 150 };
/** Without excerpts, so much of its text names an article that has no headline. */
const HEADLINE = { latin: 60, chinese: 25 };

const WORDS = {
  en: {
    locale: 'en-GB',
    title: 'News briefing',
    stories: (count: number) => `${count.toLocaleString('en')} ${count === 1 ? 'story' : 'stories'}`,
    sources: (count: number) => `${count} ${count === 1 ? 'source' : 'sources'}`,
    copies: (count: number) => `${count} more ${count === 1 ? 'copy' : 'copies'}`,
    suggestion: (name: string, confidence: string) => `${name} (suggested${confidence && `, ${confidence}`})`,
    chart: { tag: 'Stories by tag', company: 'Stories by company' },
    rest: { tag: 'Untagged', company: 'Other news' },
    legend: ['Confirmed', 'Suggested'] as [string, string],
    note: 'Note: ',
  },
  zh: {
    locale: 'zh-CN',
    title: '新闻简报',
    stories: (count: number) => `${count} 条新闻`,
    sources: (count: number) => `${count} 个来源`,
    copies: (count: number) => `另有 ${count} 篇转载`,
    suggestion: (name: string, confidence: string) => `${name}（建议${confidence && `，${confidence}`}）`,
    chart: { tag: '各标签新闻数', company: '各公司新闻数' },
    rest: { tag: '未打标签', company: '其他新闻' },
    legend: ['已确认', '建议'] as [string, string],
    note: '备注：',
  },
};
type Words = (typeof WORDS)['en'];

/** Ends with a sentence where it can. */
function excerptOf(body: string, length = EXCERPT): string {
  const text = body.slice(0, 4 * EXCERPT.latin).replaceAll(/\s+/g, ' ');
  const most = /\p{Script=Han}/u.test(text) ? length.chinese : length.latin;
  if (text.length <= most) return text;
  const start = Array.from(text).slice(0, most).join('');
  const sentences = /^.*(?:[。！？]|[.!?](?= ))/.exec(start)?.[0] ?? '';
  return sentences.length > most / 2 ? sentences : `${start.replace(/ \S{1,20}$/, '')}…`;
}

/** A briefing needs only the start of each body. */
export const shortened = (article: Article): Article => ({ ...article, body: excerptOf(article.body) });

const timeOf = (iso: string) => DateTime.fromISO(iso, { setZone: true });
const dated = (time: DateTime, { locale }: Words, format = DateTime.DATETIME_MED) =>
  time.toLocaleString(format, { locale });

/** Under a later heading, a story needs no more than why it is there. */
const retold = (article: Article, group: string | null): Article => ({
  ...article,
  body: article.title ? '' : article.body,
  note: '',
  confirmed: article.confirmed.filter((name) => name === group),
  suggested: article.suggested.filter(({ name }) => name === group),
});

function entryOf(article: Article, setup: ReportSetup, words: Words): BriefingEntry {
  const { title, body, source, published, url, copies } = article;
  const percent = (confidence: number | null) =>
    confidence === null ? '' : `${Math.min(99, Math.round(100 * confidence))}%`;
  return {
    title: (title || (setup.excerpts ? body : excerptOf(body, HEADLINE))).replaceAll(/\s+/g, ' '),
    byline: [source, published && dated(timeOf(published), words), copies > 0 && words.copies(copies)]
      .filter(Boolean)
      .join(' · '),
    url: url && /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url).href : null,
    excerpt: setup.excerpts && title ? body : '',
    note: setup.notes ? article.note : '',
    tags: [
      ...article.confirmed.map((text) => ({ text, suggested: false })),
      ...(setup.suggestions ? article.suggested : []).map(({ name, confidence }) => ({
        text: words.suggestion(name, percent(confidence)),
        suggested: true,
      })),
    ],
  };
}

function groupsOf(articles: Article[], { groupBy, suggestions }: ReportSetup) {
  const groups = new Map<string | null, { articles: Article[]; suggested: number }>();
  for (const article of articles) {
    const suggested = groupBy === 'tag' && suggestions ? article.suggested.map(({ name }) => name) : [];
    const names = groupBy === 'tag' ? [...article.confirmed, ...suggested] : article.companies;
    for (const name of names.length > 0 ? names : [null]) {
      const group = groups.get(name) ?? groups.set(name, { articles: [], suggested: 0 }).get(name)!;
      group.articles.push(article);
      group.suggested += Number(suggested.includes(name!));
    }
  }
  return [...groups].sort(
    ([a, first], [b, second]) =>
      Number(a === null) - Number(b === null) || second.articles.length - first.articles.length,
  );
}

/** With no period, the days that the articles span. */
function periodOf(articles: Article[], { from, now }: { from?: DateTime; now: DateTime }, words: Words): string {
  if (from) return `${dated(from, words)} – ${dated(now, words)}`;
  const days = articles.flatMap(({ published }) => published ?? []).sort();
  const ends = days.length > 0 ? [days[0]!, days.at(-1)!].map(timeOf) : [now];
  return [...new Set(ends.map((day) => dated(day, words, DateTime.DATE_MED)))].join(' – ');
}

/** A story in several groups is told in full only in the first. Starred stories lead each group. */
export function composeBriefing(
  articles: Article[],
  setup: ReportSetup,
  period: { from?: DateTime; now: DateTime },
  mostEntries = Infinity,
): Briefing {
  const words = WORDS[setup.language];
  const told = new Set<Article>();
  let room = mostEntries;
  const grouped = groupsOf(
    articles.toSorted((a, b) => Number(b.starred) - Number(a.starred)),
    setup,
  );
  const groups = grouped.map(([name, group]): BriefingGroup => {
    const entries = group.articles.slice(0, room).map((article) => {
      const entry = entryOf(told.has(article) ? retold(article, name) : article, setup, words);
      told.add(article);
      return entry;
    });
    room -= entries.length;
    return {
      name: name ?? words.rest[setup.groupBy],
      stories: group.articles.length,
      suggested: group.suggested,
      entries,
    };
  });
  const bars = groups
    .filter((_, i) => grouped[i]![0] !== null)
    .slice(0, MOST_BARS)
    .map(({ entries: _, ...bar }) => bar);
  return {
    language: setup.language,
    title: setup.title || words.title,
    summary: [
      periodOf(articles, period, words),
      words.stories(articles.length),
      words.sources(new Set(articles.map(({ source }) => source)).size),
    ].join(' · '),
    stories: articles.length,
    chart: {
      title: words.chart[setup.groupBy],
      legend: bars.some(({ suggested }) => suggested > 0) ? words.legend : null,
      bars,
    },
    groups: groups.filter(({ entries }) => entries.length > 0),
    noteLabel: words.note,
  };
}
