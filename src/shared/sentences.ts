const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

/** Initials, as in "Lee R." and "U.S.", and the short forms that come before a name or a number. */
const ABBREVIATION =
  /(?<![\p{Script=Latin}\d&'’/-])(?:\p{Lu}|Mrs?|Ms|Messrs|Dr|Prof|Sens?|Reps?|Gov|Gen|Lt|Col|Adm|Rev|St|Mt|Ft|Nos?|Jr|Sr|Inc|Corp|Cos?|Ltd|Bros|Dept|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Calif|Mass|Fla|Conn|vs?|approx|est|e\.g|i\.e|[ap]\.m)\. *$/u;
/** After these, a full stop did end the sentence. */
const OPENER = /^["“]?(?:The|It|Its|He|She|They|We|But|This|That|These|In|However|Meanwhile|An?) /;

/** Inside a title, a bracket or a Chinese quotation, or a code such as 600111.SH. */
const UNFINISHED = /(?:《[^》\n]{0,80}》?|[（(][^）)\n]{0,80}|“[^”\n]{0,200}[。！？]|\w\.)$/;
const LONGEST_UNFINISHED = 210;
const LONGEST_WRAPPED_LINE = 100;

/** In text that came cut into short lines, only an indent or a blank line begins a paragraph. */
function unwrapped(text: string): string {
  const isWrapped = text.split('\n').every(({ length }) => length <= LONGEST_WRAPPED_LINE);
  return text.replaceAll(isWrapped ? /(?<=[!-~]) ?\r?\n(?=[!-~])(?![-*] )/g : /(?<=[\p{L},]) ?\r?\n(?=\p{Ll})/gu, ' ');
}

/** A text's sentences, word for word but for white space. A paragraph's end is always a sentence's. */
export function sentencesIn(text: string): string[] {
  const sentences: string[] = [];
  for (const { segment } of segmenter.segment(unwrapped(text))) {
    // The segmenter leaves an opening mark with the Chinese sentence before it.
    const before = sentences.pop() ?? '';
    const opening = /[“‘（《【「]*$/.exec(before.slice(-4))![0];
    const last = before.slice(0, before.length - opening.length);
    const end = last.slice(-LONGEST_UNFINISHED);
    const goesOn = UNFINISHED.test(end) || (ABBREVIATION.test(end) && !OPENER.test(segment));
    sentences.push(...(goesOn ? [last + opening + segment] : [last, opening + segment]));
  }
  return sentences.map(oneLine).filter(Boolean);
}

export const oneLine = (text: string) => text.replaceAll(/\s+/g, ' ').trim();

export const endsWhole = (text: string) => /[。！？.!?…]["”’）)」]?$/.test(text);

/** Chinese needs no space between its sentences, and a line that has no full stop stays a line. */
export const joinSentences = (sentences: string[]) =>
  sentences.reduce((text, next) => {
    if (!text || /[。！？；][”’）」]?$/.test(text)) return text + next;
    return `${text}${endsWhole(text) ? ' ' : '\n'}${next}`;
  }, '');
