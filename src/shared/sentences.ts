import { unwrapLines } from './unwrap-lines';

const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

/** Initials, as in "Lee R." and "U.S.", and the short forms that come before a name or a number. */
const ABBREVIATION =
  /(?<![\p{Script=Latin}\d&'’/-])(?:\p{Lu}|Mrs?|Ms|Messrs|Dr|Prof|Sens?|Reps?|Gov|Gen|Lt|Col|Adm|Rev|St|Mt|Ft|Nos?|Jr|Sr|Inc|Corp|Cos?|Ltd|Bros|Dept|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Calif|Mass|Fla|Conn|vs?|approx|est|e\.g|i\.e|[ap]\.m)\. *$/u;
/** After these, a full stop did end the sentence. */
const OPENER = /^["“]?(?:The|It|Its|He|She|They|We|But|This|That|These|In|However|Meanwhile|An?) /;

/** A text's sentences, word for word but for white space. A paragraph's end is always a sentence's. */
export function sentencesIn(text: string): string[] {
  const sentences: string[] = [];
  for (const { segment } of segmenter.segment(unwrapLines(text).replaceAll(/(?<![.!?"”\n])\n(?=\p{Ll})/gu, ' '))) {
    const last = sentences.at(-1);
    if (last && ABBREVIATION.test(last) && !OPENER.test(segment)) sentences[sentences.length - 1] = last + segment;
    // The segmenter leaves an opening quotation mark with the Chinese sentence before it.
    else if (last && /[“‘（《【「]$/.test(last)) sentences.splice(-1, 1, last.slice(0, -1), last.slice(-1) + segment);
    else sentences.push(segment);
  }
  return sentences.map(oneLine).filter(Boolean);
}

export const oneLine = (text: string) => text.replaceAll(/\s+/g, ' ').trim();

/** Chinese needs no space between its sentences. */
export const joinSentences = (sentences: string[]) =>
  sentences.reduce((text, next) => (!text || /[。！？；…][”’）」]?$/.test(text) ? text + next : `${text} ${next}`), '');
