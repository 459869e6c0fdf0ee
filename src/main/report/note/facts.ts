// Picks an event's sentences for a note. They are only ever chosen or cut short, never reworded.
import type { Text } from '../../../shared/examples';
import { foldText } from '../../../shared/fold-text';
import { BRACKETED_HEADLINE, headlineOf, withoutDateline } from '../../../shared/headline';
import { endsWhole, joinSentences, oneLine, sentencesIn } from '../../../shared/sentences';
import { cutShort, widthOf } from '../../../shared/text-width';

/** In ems, for a headline and its facts. Fifteen of the usual width fit a page, each with a line of comment. */
const WIDTH = { usual: 105, least: 45, line: 30 };
/** A first sentence is better whole than short, whatever the headline takes. */
const WHOLE_SENTENCE = 130;
const MOST_CHARACTERS = 3000;
const MOST_SENTENCES = 8;
/** How much of a sentence must be new. Another flash that says the same may have a figure that is out of date. */
const LEAST_NEW = { lead: 0.35, other: 0.5 };

const FIGURE = /\d+(?:[.,]\d+)*(?![.,]?\d|\s?[年月日时])/g;
const WORD = /(?=(\p{Script=Han}{2}))|(?<!\p{Script=Latin})(\p{Script=Latin}{3,5})/gu;
/** Such as a wire's sign-off, or "（新华社）". */
const CREDIT =
  /^[（(][^（(]*[)）]$|^(?:\p{Script=Latin}+\W*){1,2}$|^(?:Reporting|Editing|Writing) by|点击|详情请|风险提示|免责声明/u;
/** Such a sentence leans on the one before it, and means something else after another. */
const REFERS_BACK = /^["“]?(?:(?:He|She|They|It|Its|This|That|These|But|However)\b|[他她其该这但]|对此|上述|因此)/;

/** A figure or a speaker, in a headline that is not cut off. */
const GOES_ON = /[\d:：](?!.*(?:\.{3}|…)$)/;

interface Flash extends Text {
  source?: string;
}

interface Candidate {
  text: string;
  flash: number;
  place: number;
}

const wordsOf = (text: string) => new Set(Array.from(foldText(text).matchAll(WORD), ([, pair, stem]) => pair ?? stem!));
const figuresOf = (text: string) => new Set(text.match(FIGURE));
const unseen = (own: Set<string>, seen: Set<string>) => [...own].filter((part) => !seen.has(part)).length;

/** Not a heading, a question, a list's number, or a table's introduction or dotted row. */
const isStatement = (text: string) =>
  /\p{L}{2}/u.test(text) &&
  !/[:：?？]$|\.{4}/.test(text) &&
  (endsWhole(text) || widthOf(text) > WIDTH.line / 2 || figuresOf(text).size > 1);

function candidatesOf({ title, body, source }: Flash, flash: number, [lead]: Flash[]): Candidate[] {
  const text = withoutDateline(body.slice(0, MOST_CHARACTERS).trim().replace(BRACKETED_HEADLINE, ''));
  const sentences = text ? sentencesIn(text).slice(0, body.length > MOST_CHARACTERS ? -1 : undefined) : [];
  // A wire goes on with a release or a speech in bare headlines. Any other headline only words the news otherwise.
  const goesOn = flash > 0 && source === lead!.source && GOES_ON.test(title);
  return (sentences.length === 0 && goesOn ? [oneLine(withoutDateline(title))] : sentences)
    .slice(0, MOST_SENTENCES)
    .map((sentence, place) => ({ text: sentence, flash, place }))
    .filter((candidate) => !CREDIT.test(candidate.text) && isStatement(candidate.text));
}

/** A flash with no title goes by its first sentence. */
export const noteHeadline = (lead: Text) =>
  lead.title ? oneLine(withoutDateline(lead.title)) : cutShort(headlineOf(lead), WHOLE_SENTENCE);

/** Whether two headlines open alike and say much the same, as do those of one price's moves through a day. */
export function isSameSubject(first: string, second: string): boolean {
  const [own, other] = [wordsOf(first), wordsOf(second)];
  const opening = (headline: string) => /^(?:\p{Script=Han}{4}|[\p{Script=Latin}\d .'&-]{4,16})/u.exec(headline)?.[0];
  const shared = own.size - unseen(own, other);
  return (
    opening(first) !== undefined && opening(first) === opening(second) && shared >= Math.min(own.size, other.size) / 2
  );
}

function choose(headline: string, candidates: Candidate[]): Candidate[] {
  const chosen: Candidate[] = [];
  const roomLeft = () =>
    Math.max(WIDTH.least, WIDTH.usual - widthOf(headline)) -
    chosen.reduce((sum, { text }) => sum + Math.max(widthOf(text), endsWhole(text) ? 0 : WIDTH.line), 0);

  function worthOf({ text, flash, place }: Candidate, room: number): number {
    const told = [headline, ...chosen.map((own) => own.text)].join(' ');
    const words = wordsOf(text);
    const newShare = unseen(words, wordsOf(told)) / Math.max(1, words.size);
    const newFigures = unseen(figuresOf(text), figuresOf(told));
    const isAdrift = place > 0 && !chosen.some((own) => own.flash === flash && own.place === place - 1);
    const isTooLong = widthOf(text) > room;
    if (flash === 0 ? newShare < LEAST_NEW.lead && newFigures === 0 : newShare < LEAST_NEW.other) return 0;
    if (chosen.length > 0) {
      // A Chinese sentence is a chain of clauses, whose first few can stand by themselves.
      const canBeCut = room >= WIDTH.least && !isAdrift && text.includes('，');
      if (isTooLong && !canBeCut) return 0;
      if (isAdrift && (newFigures === 0 || REFERS_BACK.test(text) || !endsWhole(text))) return 0;
    }
    // The rows of a table go in order, since a later one may be of another period.
    if (!endsWhole(text)) return 1 / (1 + place);
    const flaws = [isTooLong, isAdrift && REFERS_BACK.test(text)].filter(Boolean).length;
    return (1 + Math.min(3, newFigures) / 2) / (1 + place) / (1 + flaws / 2);
  }

  for (;;) {
    const room = chosen.length > 0 ? roomLeft() : WHOLE_SENTENCE;
    const [best] = candidates
      .map((candidate) => ({ candidate, worth: worthOf(candidate, room) }))
      .sort((a, b) => b.worth - a.worth);
    if (!best?.worth) return chosen;
    const { text } = best.candidate;
    if (widthOf(text) > room)
      return [...chosen, { ...best.candidate, text: cutShort(text, Math.min(room, roomLeft() + WIDTH.line / 2)) }];
    chosen.push(best.candidate);
  }
}

/**
 * `flashes` begins with the one that gave the headline. The others speak only where it says no more than that, as when a
 * speech comes a sentence at a time. `used` has the places of those that gave a sentence.
 */
export function factsOf(headline: string, flashes: Flash[]): { facts: string; used: number[] } {
  const own = choose(headline, flashes.slice(0, 1).flatMap(candidatesOf));
  const others = () => flashes.flatMap(candidatesOf).filter(({ flash }) => flash > 0);
  const chosen = (own.length > 0 ? own : choose(headline, others())).sort(
    (a, b) => a.flash - b.flash || a.place - b.place,
  );
  return {
    facts: joinSentences(chosen.map(({ text }) => text)),
    used: [...new Set(chosen.map(({ flash }) => flash))],
  };
}
