// Tells Target from a target, where the capital letter alone does not.
import { eng } from 'stopword';
import { englishWord } from '../text/english-words';
import { wordForms } from '../text/word-forms';
import { isEveryday, isMarked } from './judge-ticker';
import { ENDINGS } from './names';
import { isAnothers, isCredit, isMarketWord, lacksTrade } from './namesakes';
import { isPlace } from './places';
import { lineOf, type Spot, type Verdict } from './spot';
import { setOf } from '../text/word-set';

/** What a company has. */
const BELONGINGS = setOf(`shares share stock stocks shareholders investors earnings results profit profits revenue sales
  outlook guidance dividend buyback ceo cfo chief chairman boss founder executive executives spokesman spokeswoman board
  employees workers staff stores store customers shoppers supplier suppliers unit deal ipo q1 q2 q3 q4 quarterly`);
/** Verbs that no ending gives away. */
const VERBS = setOf(`is has was had will would may might could can must should plans said says cut set hit put beat rose
  fell sold bought won lost paid took made met led sank slid saw gave grew held sought struck told also now still just`);
/** After a name that is also a word, these show that the word is meant, though they could be verbs. */
const WORD_PARTNERS = setOf(`price prices rate rates date dates range ranges level levels market markets audience groups
  rules fees applications application requirements restrictions policy holders holder free trade trades trading
  company companies year week month quarter`);
/** These come before a word, and not before a name. */
const DETERMINERS = setOf('a an the its their this that his her our your price');
const LEGAL_ENDING = new RegExp(`^,? (${ENDINGS})\\b`, 'i');
const STOP_WORDS = new Set(eng);

const isVerb = (word: string) => wordForms(word).some((form) => form.endsWith('ing') && englishWord(form));
const isActing = (word: string) => VERBS.has(word) || (/(s|ed|ing)$/.test(word) && isVerb(word));

/** Whether the words that follow are what news says of a company. */
function isFollowedAsCompany(after: string): boolean {
  const [, next = '', second = ''] = /^ ([\w-]+)(?: (\w+))?/.exec(after.toLowerCase()) ?? [];
  if (/^('s\b|, (the|which|whose) |(,| and| &| vs\.?) \p{Lu}|:)/u.test(after) || BELONGINGS.has(next)) return true;
  if (next === 'to') return isVerb(second);
  return isActing(next) && !(next.endsWith('s') && /^(of|are|were|have)$/.test(second));
}

/** As in "orders at Ford" and "Tesla and Ford". */
const isObject = ({ before, after }: Spot) =>
  /\b(and|or|at|of|on|in|for|from|by|with|to|like) $/.test(before) && !/^[ -]\p{Lu}/u.test(after);

/** A name of one ordinary word, which is written with a capital here. */
function judgeWord(word: string, spot: Spot): Verdict {
  const { before, after } = spot;
  if (/\p{Script=Han}$/u.test(before) || /^\p{Script=Han}/u.test(after)) return 'sure';
  const previous = /(\p{L}+)[ -]$/u.exec(before)?.[1]?.toLowerCase();
  const next = /^[ -](\p{L}+)/u.exec(after)?.[1] ?? '';
  if (WORD_PARTNERS.has(next.toLowerCase()) || previous === 'price') return 'no';

  const opensSentence = /(^|[.!?:;\n|•*–—]|\s-)[\s"“'(]*$|["“]$/.test(before);
  const followsCapital = /\p{Lu}[\p{L}']*[ -]$/u.test(before);
  // A headline capitalises every word, and so does a longer name.
  const isAmongCapitals = followsCapital || /^\p{Lu}/u.test(next);
  if (!opensSentence && !isAmongCapitals) return 'sure';
  if (englishWord(word) === 'rare') return 'sure';
  // A word that is only a noun, such as Apple, is seldom in a headline for its own sake. A verb such as Target often is.
  const isVersatile = STOP_WORDS.has(word) || /^(next|gap)$|(ern|al)$/.test(word) || isVerb(word);
  if (!isVersatile && (isAmongCapitals || !englishWord(next))) return 'sure';
  const followsWord = followsCapital && !STOP_WORDS.has(previous!) && !/^(why|when)$/.test(previous!);
  if (followsWord || DETERMINERS.has(previous ?? '')) return 'doubtful';
  return isFollowedAsCompany(after) ? 'sure' : 'doubtful';
}

/** By a legal ending or a ticker. */
export const isSetOffAsCompany = (spot: Spot) =>
  /^\p{Lu}|^plc/u.test(LEGAL_ENDING.exec(spot.after)?.[1] ?? '') ||
  isMarked(spot) ||
  /^ ?([(<][A-Z]{2,}[.:)>]|\$[A-Z]+\b)/.test(spot.after);

/** `listed` is the name as the watchlist has it, which may be longer. */
export function judgeEnglish(name: string, listed: string, spot: Spot): Verdict {
  const { found } = spot;
  const words = name.toLowerCase().split(' ');
  const isOrdinary = words.every(englishWord);
  if (!/^\p{Lu}/u.test(found)) return /^\p{Lu}/u.test(name) || isOrdinary ? 'no' : 'sure';
  if (isCredit(spot) && !LEGAL_ENDING.test(spot.after)) return 'no';
  if (isSetOffAsCompany(spot)) return 'sure';
  if (isAnothers(name, listed, spot)) return 'anothers';
  if (isMarketWord(name, listed, spot)) return 'doubtful';
  if (/^[A-Z]{1,5}$/.test(name)) {
    if (isEveryday(name) && !(name.length > 2 && found !== name)) return 'no';
    // Exchange lists write Sony as SONY.
    if (found === name ? /\p{Ll}|\p{Script=Han}/u.test(lineOf(spot)) : name.length <= 2)
      return found === name ? 'sure' : 'no';
  }
  if (isPlace(words.join(' '))) return name === listed ? judgeWord(words.join(' '), spot) : 'no';
  if (!isOrdinary) return 'sure';
  // Republic of Republic Health is a word with a capital in many other names.
  const isLooseWord = words.length === 1 && lacksTrade(name, listed);
  if (isLooseWord && !/\p{Script=Han}/u.test(lineOf(spot)) && !isFollowedAsCompany(spot.after) && !isObject(spot))
    return 'doubtful';
  if (words.length === 1) return judgeWord(words[0]!, spot);
  // "Best buy signals" does not name Best Buy.
  const written = name.split(' ');
  const isCapitalised = (word: string, i: number) =>
    /^\P{Ll}/u.test(word) || STOP_WORDS.has(word) || /^\p{Ll}/u.test(written[i]!);
  return found.split(' ').every(isCapitalised) ? 'sure' : 'doubtful';
}
