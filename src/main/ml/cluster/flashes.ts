// Turns the articles of a stretch of time into what is compared to find their events.
import type { Text } from '../../../shared/examples';
import { headlineOf, withoutDateline } from '../../../shared/headline';
import { TermTable } from '../text/term-table';
import { forEachTerm } from '../text/terms';
import { isCorrection, withoutCorrectionMark } from './corrections';

/** News says what happened at its start. */
export const OPENING_CHARACTERS = 200;
/** Among a few articles no word is known to be common, so all count about alike. */
const UNSEEN_ARTICLES = 100;

export interface TimedText extends Text {
  time: number;
  source: number;
}

export interface Flash {
  article: TimedText;
  /** Without the mark of a correction, which says nothing of what it is about. */
  headline: string;
  isCorrection: boolean;
  /** The opening, without its dateline. */
  lead: string;
  /** Each once, in order, with the headline's first. */
  terms: number[];
  inHeadline: number;
  /** The sums of the weights of all its terms, and of its headline's. */
  weight: number;
  headlineWeight: number;
}

export interface Stretch {
  flashes: Flash[];
  /** For each term, how many flashes have it, and the square of its inverse document frequency. */
  counts: number[];
  weights: Float32Array;
}

export function readStretch(articles: TimedText[]): Stretch {
  const table = new TermTable();
  const [counts, lastFlash]: [number[], number[]] = [[], []];
  let [terms, at] = [[] as number[], 0];
  function take(hash: number, grain: string) {
    if (grain !== 'characterPair' && grain !== 'word' && grain !== 'stem') return;
    const term = table.add(hash);
    if (term === counts.length) counts.push(0);
    else if (lastFlash[term] === at) return;
    lastFlash[term] = at;
    counts[term]!++;
    terms.push(term);
  }
  const flashes = articles.map((article, i): Flash => {
    [terms, at] = [[], i];
    const corrects = isCorrection(article);
    const [headline, lead] = [headlineOf(article), withoutDateline(article.body)].map((text) =>
      corrects ? withoutCorrectionMark(text) : text,
    ) as [string, string];
    forEachTerm(headline, take);
    const inHeadline = terms.length;
    forEachTerm(lead, take);
    return { article, headline, isCorrection: corrects, lead, terms, inHeadline, weight: 0, headlineWeight: 0 };
  });

  const weights = new Float32Array(counts.length);
  for (let term = 0; term < counts.length; term++)
    weights[term] = Math.log((articles.length + UNSEEN_ARTICLES) / (counts[term]! + 2)) ** 2;
  for (const flash of flashes)
    for (let i = 0; i < flash.terms.length; i++) {
      flash.weight += weights[flash.terms[i]!]!;
      if (i < flash.inHeadline) flash.headlineWeight = flash.weight;
    }
  return { flashes, counts, weights };
}
