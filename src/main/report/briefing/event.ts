import type { Article } from '../../../shared/articles';
import { BRACKETED_HEADLINE, headlineOf, withoutDateline } from '../../../shared/headline';
import { joinSentences, oneLine, sentencesIn } from '../../../shared/sentences';
import { cutShort, widthOf } from '../../../shared/text-width';
import { asCorrected } from '../../ml/cluster/corrections';
import { storyOf } from '../../ml/cluster/retelling';

/** In ems. */
const EXCERPT_WIDTH = 150;
/** Without excerpts, so much of its text names an article that has no headline. */
const HEADLINE_WIDTH = 28;
const MOST_CHARACTERS = 1500;

/** An event in the words of one article, with what the analyst and the model have said of any of its articles. */
export interface BriefedEvent extends Pick<
  Article,
  'source' | 'url' | 'published' | 'confirmed' | 'suggested' | 'companies' | 'note' | 'starred'
> {
  title: string;
  /** Only its start. */
  body: string;
  sources: string[];
  /** How many more articles it has. */
  others: number;
}

/** Whole sentences, unless the first is too long. */
function excerptOf(body: string, headline: string): string {
  const text = withoutDateline(body.trim().replace(BRACKETED_HEADLINE, ''));
  const isHeadline = (sentence: string) => sentence.replace(/[。！？.!?]$/, '') === headline;
  const sentences = sentencesIn(text).filter((sentence, i) => i > 0 || !isHeadline(sentence));
  let width = 0;
  const fitting = sentences.filter((sentence) => (width += widthOf(sentence)) <= EXCERPT_WIDTH);
  return fitting.length > 0
    ? joinSentences(fitting).replaceAll('\n', ' · ')
    : cutShort(sentences[0] ?? '', EXCERPT_WIDTH);
}

export function wordsFor(event: BriefedEvent, withExcerpt: boolean): Record<'title' | 'excerpt', string> {
  const headline = oneLine(headlineOf(event));
  return {
    title: event.title || withExcerpt ? headline : cutShort(headline, HEADLINE_WIDTH),
    excerpt: withExcerpt ? excerptOf(event.body, headline) : '',
  };
}

const unique = (lists: string[][]) => [...new Set(lists.flat())];

/** `articles` are all of the event's, oldest first, with the one that is `named`. */
export function briefedEvent(named: Article, articles: Article[]): BriefedEvent {
  const lead = asCorrected(named, articles);
  const { url, published, title } = lead;
  const { body, source } = storyOf(lead, articles);
  const confirmed = unique(articles.map((own) => own.confirmed)).sort();
  const settled = new Set([...confirmed, ...articles.flatMap(({ rejected }) => rejected)]);
  const suggested = articles
    .flatMap((own) => own.suggested)
    .sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0))
    .filter(({ name }) => !settled.has(name) && settled.add(name));
  return {
    source: source === lead.source ? source : `${lead.source} / ${source}`,
    url,
    published,
    title,
    // A copy, since a slice would keep the whole text in memory.
    body: structuredClone(body.slice(0, MOST_CHARACTERS)),
    confirmed,
    suggested,
    companies: unique([lead, ...articles].map(({ companies }) => companies)),
    note: unique(articles.map(({ note }) => (note ? [note] : []))).join('\n'),
    starred: articles.some(({ starred }) => starred),
    sources: unique(articles.map((own) => [own.source])),
    others: articles.length - 1,
  };
}
