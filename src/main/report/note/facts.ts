// Picks an event's sentences for a note. They are only ever chosen or cut short, never reworded.
import type { Text } from '../../../shared/examples';
import { foldText } from '../../../shared/fold-text';
import { BRACKETED_HEADLINE, headlineOf, withoutDateline } from '../../../shared/headline';
import { endsWhole, joinSentences, oneLine, sentencesIn } from '../../../shared/sentences';
import { cutShort, widthOf } from '../../../shared/text-width';
import { withoutCorrectionMark } from '../../ml/cluster/corrections';
import { tellsProfit, tellsResults, tellsRevenue } from '../../ml/cluster/facts';
import { coverOf, retellingsOf, shareOf } from '../../ml/cluster/retelling';

/** In ems, for a headline and its facts. Fifteen of the usual width fit a page, each with a line of comment. */
const WIDTH = { usual: 105, least: 45, line: 30 };
/** A first sentence is better whole than short, whatever the headline takes. */
const WHOLE_SENTENCE = 130;
const MOST_CHARACTERS = 3000;
const MOST_SENTENCES = 8;
/** A worth that no other sentence has, even at the last place. */
const FIRST = 3 * MOST_SENTENCES;
/** How much of a sentence must be new. */
const LEAST_NEW = 0.35;
/** The share of the headline that a later sentence must have, for the facts to begin there. */
const SUPPORTS_FROM = 0.6;

const FIGURE = /\d+(?:[.,]\d+)*(?![.,]?\d|\s?[年月日时])/g;
const WORD = /(?=(\p{Script=Han}{2}))|(?<!\p{Script=Latin})(\p{Script=Latin}{3,5})/gu;
/** Such as a wire's sign-off, or "（新华社）". */
const CREDIT =
  /^[（(][^（(]*[)）]$|^(?:\p{Script=Latin}+\W*){1,2}$|^(?:Reporting|Editing|Writing) by|点击|详情请|风险提示|免责声明/u;
const LAST_CREDIT = /(?<=。”?)\s*[(（][^()（）]{2,12}[)）]$/;
/** Such a sentence leans on the one before it, and means something else after another. */
const REFERS_BACK = /^["“]?(?:(?:He|She|They|It|Its|This|That|These|But|However)\b|[他她其该这但]|对此|上述|因此)/;

/** It says that a document has come out, or that a list follows, and not what is in it. */
const ONLY_ANNOUNCES =
  /(?:印发|发布|公布|出台)[^。，]*》(?:（[^）]*）)?(?:的通知)?(?:，自[^，。]*[施执]行)?。$|(?:以下|如下)(?:内容|方面)?。$|\b(?:issued|released) the following\b/;
/** A reporter's question, with the sentences that lead up to it. */
const QUESTION = /(?<=^|[。\n])(?:[^。，\n]{0,16}记者(?:提问|问|：)|问：|Q:|Question:)[^？?]{0,400}[？?]/g;

interface Candidate {
  text: string;
  place: number;
}

const wordsOf = (text: string) => new Set(Array.from(foldText(text).matchAll(WORD), ([, pair, stem]) => pair ?? stem!));
const figuresOf = (text: string) => new Set(text.match(FIGURE));
const unseen = (own: Set<string>, seen: Set<string>) => [...own].filter((part) => !seen.has(part)).length;

function newShareOf(text: string, told: string): number {
  const words = wordsOf(text);
  return unseen(words, wordsOf(told)) / Math.max(1, words.size);
}

const addsNothing = (text: string, told: string) =>
  newShareOf(text, told) < LEAST_NEW && unseen(figuresOf(text), figuresOf(told)) === 0;

/** Not a heading, a question, a list's number, or a table's introduction or dotted row. */
const isStatement = (text: string) =>
  /\p{L}{2}/u.test(text) &&
  !/[:：?？]$|\.{4}/.test(text) &&
  (endsWhole(text) || widthOf(text) > WIDTH.line / 2 || figuresOf(text).size > 1);

/** Where a text comes to what its headline says. A round-up of figures or a press conference may take a while. */
function startOf(headline: string, sentences: string[]): number {
  // Revenue and profit are read together, and in the text's order.
  if (tellsResults(headline) && tellsProfit(headline)) return 0;
  // What stands before a colon is who speaks, which any sentence may name.
  const claim = headline.split(/[:：](?=.{6})/).at(-1)!;
  const supports = sentences.map((sentence) => {
    const { words, figures } = coverOf(claim, sentence);
    return figures.length > 0 ? (words + shareOf(figures)) / 2 : words;
  });
  const best = Math.max(...supports);
  const at = supports.indexOf(best);
  if (best < SUPPORTS_FROM || !endsWhole(sentences[0]!)) return 0;
  if (/\p{Script=Han}/u.test(claim)) return supports[0]! <= best / 2 ? at : 0;
  // An English lead nearly always tells the news, though in other words than the headline.
  return supports[0]! <= best / 4 && figuresOf(claim).size > 0 && !REFERS_BACK.test(sentences[at]!) ? at : 0;
}

/** `isStrict` passes over what leads up to the news, and what only announces it. */
function candidatesOf(headline: string, { body }: Text, isStrict: boolean): Candidate[] {
  const opening = body.slice(0, MOST_CHARACTERS).trim().replace(BRACKETED_HEADLINE, '');
  const text = withoutCorrectionMark(withoutDateline(opening)).replaceAll(QUESTION, '').replace(LAST_CREDIT, '');
  const sentences = sentencesIn(text).slice(0, body.length > MOST_CHARACTERS ? -1 : undefined);
  return sentences
    .slice(isStrict ? startOf(headline, sentences) : 0)
    .slice(0, MOST_SENTENCES)
    .map((sentence, place) => ({ text: sentence, place }))
    .filter((own) => !CREDIT.test(own.text) && isStatement(own.text) && !(isStrict && ONLY_ANNOUNCES.test(own.text)));
}

/** A flash with no title goes by its first sentence. */
export const noteHeadline = (lead: Text) =>
  lead.title ? oneLine(withoutDateline(lead.title)) : cutShort(headlineOf(lead), WHOLE_SENTENCE);

function choose(headline: string, candidates: Candidate[]): Candidate[] {
  const chosen: Candidate[] = [];
  // The second sentence may lean on a first that the headline has told.
  const opensWithHeadline = candidates[0]?.place === 0 && addsNothing(candidates[0].text, headline);
  const roomLeft = () =>
    Math.max(WIDTH.least, WIDTH.usual - widthOf(headline)) -
    chosen.reduce((sum, { text }) => sum + Math.max(widthOf(text), endsWhole(text) ? 0 : WIDTH.line), 0);

  function worthOf({ text, place }: Candidate, room: number): number {
    const told = [headline, ...chosen.map((own) => own.text)].join(' ');
    const newFigures = unseen(figuresOf(text), figuresOf(told));
    const isAdrift = place > Number(opensWithHeadline) && !chosen.some((own) => own.place === place - 1);
    const isTooLong = widthOf(text) > room;
    if (addsNothing(text, told)) return 0;
    if (chosen.length > 0) {
      // A Chinese sentence is a chain of clauses, whose first few can stand by themselves.
      const canBeCut = room >= WIDTH.least && !isAdrift && text.includes('，');
      if (isTooLong && !canBeCut) return 0;
      if (isAdrift && (newFigures === 0 || REFERS_BACK.test(text) || !endsWhole(text))) return 0;
    }
    // Revenue is not told without the profit, wherever the text puts that.
    if (tellsResults(headline) && tellsRevenue(headline) && !tellsProfit(told) && tellsProfit(text) && newFigures > 0)
      return FIRST / (1 + place);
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
 * `flashes` are the event's, oldest first, with the `lead` that gave the headline. Another speaks only where the lead says
 * no more than its headline, and only if it tells the same news. All the facts are `from` one flash.
 */
export function factsOf<T extends Text>(lead: T, flashes: T[]): { facts: string; from: T } {
  const headline = noteHeadline(lead);
  const tellers = [lead, ...retellingsOf(lead, flashes)];
  for (const isStrict of [true, false])
    for (const from of tellers) {
      // Another flash that only words the headline otherwise adds nothing, though it rounds a figure otherwise too.
      const candidates = candidatesOf(headline, from, isStrict).filter(
        ({ text }) => from === lead || newShareOf(text, headline) >= LEAST_NEW,
      );
      const chosen = choose(headline, candidates).sort((a, b) => a.place - b.place);
      if (chosen.length > 0) return { facts: joinSentences(chosen.map(({ text }) => text)), from };
    }
  return { facts: '', from: lead };
}
