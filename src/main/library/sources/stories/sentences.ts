import type { Text } from '../../../../shared/examples';
import { BRACKETED_HEADLINE, withoutDateline } from '../../../../shared/headline';
import { sentenceOf, type Sentence } from './units';

/** Copies are told by how they begin, which bounds the work on a long article. */
export const MOST_CHARACTERS = 3000;

const SENTENCE_END = /[。!?！？\n]+|(?<![A-Z]|Inc|Co|Corp|Ltd)\.\s+(?=["“A-Z])/;
const TICKER = /\((?:[A-Za-z]+: ?)?[A-Z\d]{1,6}(?:\.[A-Z]{1,2})?\)/g;
/** The day and the source, with which a reprint often replaces the dateline. */
const ATTRIBUTIONS =
  /^(?:(?:(?:当地|北京)时间)?(?:\d+月)?\d+日(?:[早午晚]间|[上下]午|凌晨)?,|据[^,。]{0,24}(?:报道|消息|新闻)[,:]|据悉,|[^,。:]{0,5}消息[,:]|[^,。]{0,6}记者[^,。]{0,10}(?:获悉|了解到),)+(?=.{6})/;
const CHINESE = /\p{Script=Han}{5}|^\P{Script=Han}{0,20}\p{Script=Han}{2}/u;

/** A line break inside a sentence is only wrapping. */
const unwrapped = (text: string) => text.replaceAll(/(?<![.。\n])\n(?!\n| {2})/g, ' ');

/** Without what outlets write differently. Spaces mean nothing in Chinese, and some wires remove them even from English names. */
function plain(text: string): string {
  const rest = withoutDateline(text);
  return CHINESE.test(rest.slice(0, 60)) ? rest.replaceAll(/\s+/g, '') : unwrapped(rest);
}

export interface Sentences {
  headline: Sentence;
  sentences: Sentence[];
  /** Those of all the sentences, and their length together. */
  units: string[];
  letters: number;
}

/** An article's headline, and its first sentences, until they have `enoughUnits`. One with no body is all sentences. */
export function sentencesOf({ title, body }: Text, enoughUnits = Infinity): Sentences {
  const [heading, text] = [title, body].map((part) =>
    part.slice(0, MOST_CHARACTERS).normalize('NFKC').replaceAll(TICKER, ''),
  ) as [string, string];
  const [bracketed = '', inside = ''] = BRACKETED_HEADLINE.exec(text) ?? [];
  const headline = plain(heading || inside);
  const rest = plain(text.slice(bracketed.length)) || headline;
  const attribution = ATTRIBUTIONS.exec(rest)?.[0] ?? '';
  const sentences: Sentence[] = [];
  let count = 0;
  for (const part of rest.slice(attribution.length).split(SENTENCE_END)) {
    const sentence = sentenceOf(part);
    if (sentence.units.length > 0) sentences.push(sentence);
    if ((count += sentence.units.length) >= enoughUnits) break;
  }
  if (attribution && sentences[0]) sentences[0].attribution = sentenceOf(attribution).units;
  const units = ([] as string[]).concat(...sentences.map((sentence) => sentence.units));
  return {
    headline: sentenceOf(headline),
    sentences,
    units,
    letters: units.reduce((sum, { length }) => sum + length, 0),
  };
}
