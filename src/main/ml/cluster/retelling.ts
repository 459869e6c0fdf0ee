// Whether a text tells what a headline says. An event may hold several stories, so being in it is not enough.
import { eng } from 'stopword';
import type { Text } from '../../../shared/examples';
import { foldText } from '../../../shared/fold-text';
import { headlineOf } from '../../../shared/headline';
import { isCorrection, withoutCorrectionMark } from './corrections';
import { withoutCodes } from './facts';
import { figuresIn, isSameFigure, type Figure } from './figures';

/** A story tells its news in its opening. */
const READ_CHARACTERS = 600;
/** The share of a headline's words that a story must have, with its figures to bear it out and without. */
const LEAST_COVER = { withFigures: 0.5, alone: 0.78 };
const STEM_LETTERS = 4;
const MOST_ROUNDING = 0.02;

const STOP_WORDS = new Set([...eng, ...'says say sees see its will'.split(' ')]);
const NUMBERS = 'one two three four five six seven eight nine ten'.split(' ');
const NUMBER = new RegExp(String.raw`\b(?:${NUMBERS.join('|')})\b`, 'g');
/** Years and quarters, which say when and not how much. */
const PERIOD = /\b\d+(?:st|nd|rd|th)\b|\b(?:19|20)\d\d(?:\/\d{2,4})?\b(?![.,]\d)/g;
const FRACTION = /\b(?:(\d+)-)?(\d{1,2})\/(2|4|8|16|32)\b/g;
const PART = /(\p{Script=Han})|\p{Script=Latin}{3,}/gu;

/** So that "three", "3-1/4" and "3.25" can be compared. */
const plain = (text: string) =>
  withoutCodes(foldText(text).toLowerCase())
    .replaceAll(PERIOD, ' ')
    .replaceAll(NUMBER, (word) => String(NUMBERS.indexOf(word) + 1))
    .replaceAll(FRACTION, (_, whole = 0, over, under) => String(Number(whole) + over / under));

const agree = (a: Figure, b: Figure) => isSameFigure(a, b) && Math.abs(a.value - b.value) <= MOST_ROUNDING * a.value;

/** The share of a headline's words that a text has, and for each of its figures whether the text has it. */
export function coverOf(headline: string, text: string): { words: number; figures: boolean[] } {
  const [said, told] = [plain(headline), plain(text)];
  const stems = new Set(told.match(PART)?.map((word) => word.slice(0, STEM_LETTERS)));
  const hasPair = (at: number) => at >= 0 && at + 2 <= said.length && told.includes(said.slice(at, at + 2));
  const words = Array.from(said.matchAll(PART))
    .filter(([word]) => !STOP_WORDS.has(word))
    .map(({ 0: word, 1: character, index }) =>
      character ? hasPair(index - 1) || hasPair(index) : stems.has(word.slice(0, STEM_LETTERS)),
    );
  const known = figuresIn(told);
  return {
    words: shareOf(words),
    figures: figuresIn(said).map((figure) => known.some((other) => agree(figure, other))),
  };
}

export const shareOf = (found: boolean[]) => found.filter(Boolean).length / Math.max(1, found.length);

/** The other flashes whose text clearly tells what this one's headline says, the closest first. They come oldest first. */
export function retellingsOf<T extends Text>(lead: T, flashes: T[]): T[] {
  const [headline, place, corrects] = [
    withoutCorrectionMark(headlineOf(lead)),
    flashes.indexOf(lead),
    isCorrection(lead),
  ];
  return flashes
    .flatMap((flash, at) => {
      if (flash === lead || !flash.body.trim() || (corrects && at < place)) return [];
      const { words, figures } = coverOf(headline, `${flash.title}\n${flash.body.slice(0, READ_CHARACTERS)}`);
      // A late copy of what was corrected has all the figures but one.
      const hasFigures = figures[0] && shareOf(figures) >= (corrects ? 1 : 0.5);
      const tells = figures.length > 0 ? hasFigures && words >= LEAST_COVER.withFigures : words >= LEAST_COVER.alone;
      return tells ? { flash, closeness: words + shareOf(figures), distance: Math.abs(at - place) } : [];
    })
    .sort((a, b) => b.closeness - a.closeness || a.distance - b.distance)
    .map(({ flash }) => flash);
}

/** The flash to read for this one. A wire often sends the headline first, and the text as another article. */
export const storyOf = <T extends Text>(lead: T, flashes: T[]): T =>
  lead.body.trim() ? lead : (retellingsOf(lead, flashes)[0] ?? lead);
