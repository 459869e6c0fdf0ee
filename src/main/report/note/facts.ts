// Picks an event's sentences for a note. They are only ever chosen or cut short, never reworded.
import type { Text } from '../../../shared/examples';
import { foldText } from '../../../shared/fold-text';
import { BRACKETED_HEADLINE, headlineOf, withoutDateline } from '../../../shared/headline';
import { joinSentences, oneLine, sentencesIn } from '../../../shared/sentences';
import { widthOf } from '../../../shared/text-width';

/** In ems, for a headline and its facts. Fifteen of the usual width fit a page, each with a line of comment. */
const WIDTH = { usual: 105, oneSentence: 135, least: 45 };
const MOST_CHARACTERS = 3000;
const MOST_SENTENCES = 8;
/** How much of a sentence must be new. Another flash that says the same may have a figure that is out of date. */
const LEAST_NEW = { lead: 0.25, other: 0.6 };

const FIGURE = /\d+(?:[.,]\d+)*(?![.,]?\d|\s?[年月日时])/g;
const WORD = /(?=(\p{Script=Han}{2}))|(?<!\p{Script=Latin})(\p{Script=Latin}{3,5})/gu;
/** Such as a wire's sign-off, or "（新华社）". */
const CREDIT =
  /^[（(][^（(]*[)）]$|^(?:\p{Script=Latin}+\W*){1,2}$|^(?:Reporting|Editing|Writing) by|点击|详情请|风险提示|免责声明/u;
const ENDS_WHOLE = /[。！？.!?…]["”’）)」]?$/;
/** Such a sentence leans on the one before it, and means something else after another. */
const REFERS_BACK = /^["“]?(?:(?:He|She|They|It|Its|This|That|These|But|However)\b|[他她其该这但]|对此|上述|因此)/;

interface Candidate {
  text: string;
  flash: number;
  place: number;
}

const wordsOf = (text: string) => new Set(Array.from(foldText(text).matchAll(WORD), ([, pair, stem]) => pair ?? stem!));
const figuresOf = (text: string) => new Set(text.match(FIGURE));
const unseen = (own: Set<string>, seen: Set<string>) => [...own].filter((part) => !seen.has(part)).length;

function candidatesOf({ title, body }: Text, flash: number): Candidate[] {
  const text = withoutDateline(body.slice(0, MOST_CHARACTERS).trim().replace(BRACKETED_HEADLINE, ''));
  const sentences = text ? sentencesIn(text).slice(0, body.length > MOST_CHARACTERS ? -1 : undefined) : [];
  return (sentences.length > 0 || flash === 0 ? sentences : [oneLine(withoutDateline(title))])
    .filter((sentence) => sentence && !CREDIT.test(sentence))
    .slice(0, MOST_SENTENCES)
    .map((sentence, place) => ({ text: sentence, flash, place }));
}

/** At the end of a clause if it can be, and else of a word. */
export function cutShort(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let used = 1;
  const start = Array.from(text.slice(0, 5 * width))
    .filter((character) => (used += widthOf(character)) <= width)
    .join('');
  const clauses = /^.*(?=[，；]|[,;] )/.exec(start)?.[0] ?? '';
  return `${clauses.length > start.length / 2 ? clauses : start.replace(/ \S{0,20}$|[\d.,]+$/, '')}…`;
}

/** A flash with no title goes by its first sentence. */
export const noteHeadline = (lead: Text) =>
  lead.title ? oneLine(withoutDateline(lead.title)) : cutShort(headlineOf(lead), WIDTH.oneSentence);

/** `flashes` begins with the one that gave the headline. `used` has the places of those that gave a sentence. */
export function factsOf(headline: string, flashes: Text[]): { facts: string; used: number[] } {
  const candidates = flashes.flatMap(candidatesOf);
  const chosen: Candidate[] = [];

  function worthOf({ text, flash, place }: Candidate, room: number): number {
    const told = [headline, ...chosen.map((own) => own.text)].join(' ');
    const words = wordsOf(text);
    const newShare = unseen(words, wordsOf(told)) / Math.max(1, words.size);
    const newFigures = unseen(figuresOf(text), figuresOf(told));
    const follows = chosen.some((own) => own.flash === flash && own.place === place - 1);
    if (flash === 0 ? newShare < LEAST_NEW.lead && newFigures === 0 : newShare < LEAST_NEW.other) return 0;
    if (chosen.length > 0 && (widthOf(text) > room || (newFigures === 0 && place > 0 && !follows))) return 0;
    if (place > 0 && !follows && chosen.length > 0 && REFERS_BACK.test(text)) return 0;
    const standing = (flash === 0 ? 1 : 0.4) / (1 + place) / (widthOf(text) > room ? 1.5 : 1);
    return (1 + Math.min(3, newFigures) / 2) * standing;
  }

  const roomIn = (width: number) =>
    Math.max(WIDTH.least, width - widthOf(headline)) - widthOf(chosen.map(({ text }) => text).join(''));
  for (;;) {
    const room = roomIn(chosen.length > 0 ? WIDTH.usual : WIDTH.oneSentence);
    const [best] = candidates
      .map((candidate) => ({ candidate, worth: worthOf(candidate, room) }))
      .sort((a, b) => b.worth - a.worth);
    if (!best?.worth) break;
    const { text } = best.candidate;
    chosen.push({ ...best.candidate, text: widthOf(text) > room ? cutShort(text, roomIn(WIDTH.usual)) : text });
    // Anything after it would read as the same sentence.
    if (!ENDS_WHOLE.test(text) || widthOf(text) > room) break;
  }
  const last = chosen.filter(({ text }) => !ENDS_WHOLE.test(text));
  const whole = chosen.filter((own) => !last.includes(own)).sort((a, b) => a.flash - b.flash || a.place - b.place);
  return {
    facts: joinSentences([...whole, ...last].map(({ text }) => text)),
    used: [...new Set(chosen.map(({ flash }) => flash))],
  };
}
