// Turns the articles of a stretch of time into what is compared to find their events.
import type { Text } from '../../../shared/examples';
import { foldInPlace } from '../../../shared/fold-text';
import { headlineOf, withoutDateline } from '../../../shared/headline';
import { TermTable } from '../text/term-table';
import { termsOfName } from '../text/terms';

/** News says what happened at its start. */
export const OPENING_CHARACTERS = 240;

export interface TimedText extends Text {
  time: number;
  source: number;
}

export interface Flash {
  time: number;
  source: number;
  headline: string;
  text: string;
  /** Who the headline is about, where it opens with a name and a colon. */
  subject: string;
  /** The headline's come first. */
  terms: number[];
  inHeadline: number;
}

export function readFlashes(articles: TimedText[]): { flashes: Flash[]; weights: Float32Array } {
  const table = new TermTable();
  const counts: number[] = [];
  const flashes = articles.map((article): Flash => {
    const headline = foldInPlace(headlineOf(article));
    const text = `${headline} ${withoutDateline(article.body)}`;
    const terms = termsOfName(text).map((term) => table.add(term));
    for (const term of terms) counts[term] = (counts[term] ?? 0) + 1;
    const subject = /^([^\s:]{2,12}):/.exec(headline)?.[1] ?? '';
    return { ...article, headline, text, subject, terms, inHeadline: termsOfName(headline).length };
  });
  return { flashes, weights: Float32Array.from(counts, (count) => Math.log((articles.length + 20) / count) ** 2) };
}
