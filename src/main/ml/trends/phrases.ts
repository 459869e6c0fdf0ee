// Finds the phrases that headlines share. It needs no dictionary, so it finds a name on the day that the name is first used.
import { eng } from 'stopword';
import { englishWord } from '../text/english-words';
import { isGeneric } from './generic-words';

/** A phrase grows by the character or the word that this share of its headlines have next to it. */
const GROWS_FROM = 0.75;
const MOST_CHARACTERS = 40;

const STOP_WORDS = new Set([...eng, ...'says say new will not its may amid set sees'.split(' ')]);
/** Each day has its own, which are no news. */
const DAY_NAME = /^(?:周|星期)[一二三四五六日天]$|^(?:mon|tues|wednes|thurs|fri|satur|sun)day$/;
/** What is left of a date or an amount at the start, and words that lead on to something at the end. */
const LOOSE_EDGE = /^(?:年(?!报)|月份|[的了]|[亿万].?元)|[将的在于与及拟至为了]$|(?<=[额量])达$/;
const HAN = /\p{Script=Han}/u;
const WORD = String.raw`(?:(?!\p{Script=Han})[\p{L}&])(?:(?!\p{Script=Han})[\p{L}\p{N}&])+`;
const RUNS = new RegExp(String.raw`(\p{Script=Han}{2,})|${WORD}`, 'gu');
const NEXT = new RegExp(String.raw`^(?:\p{Script=Han}| ${WORD})`, 'u');
const PREVIOUS = new RegExp(String.raw`(?:\p{Script=Han}|${WORD} )$`, 'u');
const words = new Intl.Segmenter('zh', { granularity: 'word' });

/** The pairs of Chinese characters and the other words of a folded headline, from which phrases grow. */
export function seedsOf(headline: string): Set<string> {
  const seeds = new Set<string>();
  for (const { 0: run, 1: chinese, index } of headline.matchAll(RUNS)) {
    if (chinese) for (let i = 2; i <= run.length; i++) seeds.add(run.slice(i - 2, i));
    // The end of "1st" or "5pc" is no word.
    else if (!STOP_WORDS.has(run) && !isLetter(headline[index - 1])) seeds.add(run);
  }
  return seeds;
}

/** Two Chinese characters, or one word. Its capitals say nothing, since many headlines are all in capitals. */
export const mayBeEveryday = (phrase: string) => /^(?:\p{Script=Han}{2}|\p{Script=Latin}+)$/u.test(phrase);

/** A short Chinese word, or an English one that is in the dictionary and so no name. */
export const isOrdinary = (phrase: string) =>
  /^\p{Script=Han}{2,3}$/u.test(phrase) || englishWord(phrase) !== undefined;

const isLetter = (character = '') => /[\p{L}\p{N}]/u.test(character) && !HAN.test(character);

/** Where a folded headline has the phrase, other than inside a longer word, or else -1. */
export function placeOf(phrase: string, headline: string): number {
  for (let at = headline.indexOf(phrase); at >= 0; at = headline.indexOf(phrase, at + 1))
    if (HAN.test(phrase) || !(isLetter(headline[at - 1]) || isLetter(headline[at + phrase.length]))) return at;
  return -1;
}

function commonest(items: (string | undefined)[]): string | undefined {
  const counts = new Map<string, number>();
  for (const item of items) if (item) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].find(([, count]) => count >= GROWS_FROM * items.length)?.[0];
}

/** Whether most of the headlines have the phrase as whole words, and not as the end of one and the start of the next. */
function isWhole(phrase: string, headlines: string[]): boolean {
  const whole = headlines.filter((headline) => {
    const [at, parts] = [placeOf(phrase, headline), words.segment(headline)];
    return [at, at + phrase.length].every((edge) => (parts.containing(edge)?.index ?? edge) === edge);
  });
  return whole.length > 0 && 2 * whole.length >= headlines.length;
}

/** Of “news from Asia”, the name. */
function withoutLeadIn(phrase: string): string {
  const words = phrase.split(' ');
  const start = words.findIndex((word) => !STOP_WORDS.has(word) && !isGeneric(word));
  return start > 0 && STOP_WORDS.has(words[start - 1]!) ? words.slice(start).join(' ') : phrase;
}

/** The longest phrase around a seed that most of its headlines have. Undefined where that is a fragment, or names no topic. */
export function grow(seed: string, headlines: string[]): string | undefined {
  const steps = [seed];
  for (let phrase = seed; phrase.length < MOST_CHARACTERS; steps.push(phrase)) {
    const places = headlines.map((headline) => ({ headline, at: placeOf(phrase, headline) }));
    const beside = (find: (headline: string, at: number) => RegExpExecArray | null) =>
      commonest(
        places.map(({ headline, at }) => {
          const piece = at < 0 ? undefined : find(headline, at)?.[0];
          return piece && HAN.test(piece) === HAN.test(seed) ? piece : undefined;
        }),
      );
    const next = beside((headline, at) => NEXT.exec(headline.slice(at + phrase.length)));
    const previous = next ? undefined : beside((headline, at) => PREVIOUS.exec(headline.slice(0, at)));
    if (!next && !previous) break;
    phrase = `${previous ?? ''}${phrase}${next ?? ''}`;
  }
  if (steps.some((phrase) => DAY_NAME.test(phrase))) return undefined;
  steps.push(steps.at(-1)!.replace(LOOSE_EDGE, ''));
  steps.push(withoutLeadIn(steps.at(-1)!));
  const found = steps.findLast((phrase) => {
    const edges = [phrase.split(' ')[0]!, phrase.split(' ').at(-1)!];
    const own = headlines.filter((headline) => placeOf(phrase, headline) >= 0);
    const isLoose = phrase.length < 2 || LOOSE_EDGE.test(phrase) || edges.some((word) => STOP_WORDS.has(word));
    return !isLoose && isWhole(phrase, own.slice(0, 5));
  });
  return found && !isGeneric(found) ? found : undefined;
}
