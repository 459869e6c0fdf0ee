import { stem } from 'porter2';
import { englishWord, otherSpelling, scowlWords } from './english-words';
import { setOf } from './word-set';

/** Each word with its irregular forms. Those that are other words in the news, such as Fed, won and left, are not here. */
const IRREGULAR = `
  rise rose risen, fall fell fallen, buy bought, sell sold, pay paid, repay repaid, say said, grow grew grown, lose lost,
  hold held, withhold withheld, uphold upheld, lend lent, spend spent, send sent, build built, rebuild rebuilt, lead led,
  make made, take took taken, overtake overtook overtaken, undertake undertook undertaken, give gave given, meet met,
  seek sought, sink sank sunk, shrink shrank shrunk, slide slid, strike struck, swing swung, freeze froze frozen,
  break broke broken, beat beaten, begin began begun, bring brought, choose chose chosen, deal dealt, draw drew drawn,
  withdraw withdrew withdrawn, drive drove driven, fight fought, fly flew flown, flee fled, keep kept, lay laid, run ran,
  shake shook shaken, shoot shot, speak spoke spoken, spin spun, steal stole stolen, tell told, think thought,
  write wrote written, underwrite underwrote underwritten, catch caught, come came, become became, get got, go goes went gone,
  know knew known, see seen, show shown, stand stood, sweep swept, throw threw thrown, hide hid hidden, dig dug,
  die dying, tie tying, add added adding, ramp ramped ramping, gas gases, bus buses, cargo cargoes, embargo embargoes, veto vetoes, index indices,
  crisis crises, analysis analyses, man men, woman women, chairman chairmen, spokesman spokesmen, child children,
  half halves, shelf shelves, life lives, criterion criteria`
  .split(',')
  .map((forms) => forms.trim().split(' '));

/** These only look like forms of a shorter word. In the news they are other words, or names. */
const WORDS_APART = setOf(`united goods futures securities evening marketing accounting rating housing nothing
  corning sears mars ares aires angeles lagos carlos reuters hermes siemens hastings browning downing manning canning
  cummins dominos staples emirates commons philippines americas philips phillips williams roberts edwards daniels owens
  rogers adams andrews stevens peters michaels matthews richards samuels simons lyons brooks lowes ames`);

/** These are forms of a word, and with a capital they are names. */
const NAMES_TOO = setOf(`reading gates jobs wells banks woods fields waters powers burns marks mills times giants
  rangers raiders apples shells targets nationals allied`);

export const isNameToo = (word: string) => NAMES_TOO.has(word.toLowerCase()) && /^[A-Z][a-z]/.test(word);

/** SCOWL's sizes beyond those of ordinary words. They have "ramping" and "fracked". */
const RARER_SIZES = [40, 50, 55, 60];
const isTense = (word: string) => /(ed|ing)$/.test(word);
let rarerTenses: Set<string> | undefined;

function isListed(tense: string): boolean {
  if (englishWord(tense)) return true;
  return (rarerTenses ??= new Set(RARER_SIZES.flatMap((size) => scowlWords('english', size)).filter(isTense))).has(
    tense,
  );
}

/** A longer word may be a verb that is newer than the word list, as "delist" is. */
const LONGEST_ACCIDENT = 5;

/** Boeing, Nanning and Harding end like tenses by accident, so a short word has only the tenses that are listed. */
const isAccident = (base: string, form: string) =>
  base.length <= LONGEST_ACCIDENT && form !== base && isTense(form) && !isListed(form);

const basesOf = (word: string) =>
  [
    word,
    word.replace(/s$/, ''),
    word.replace(/ie[sd]$/, 'y'),
    word.replace(/(es|ed|ing)$/, ''),
    word.replace(/(ed|ing)$/, 'e'),
    word.replace(/(.)\1(ed|ing)$/, '$1'),
  ].filter((base) => base === word || (base.length > 2 && !WORDS_APART.has(word)));

function inflectionsOf(base: string): string[] {
  if (/[^aeiou]y$/.test(base)) return [base, `${base}ing`, ...['ies', 'ied'].map((end) => base.slice(0, -1) + end)];
  const roots = [
    base.replace(/(?<!e)e$/, ''),
    ...(/[^aeiou][aeiou][^aeiouwxy]$/.test(base) ? [base + base.at(-1)] : []),
  ];
  return [
    base,
    base + (/(s|x|z|ch|sh)$/.test(base) ? 'es' : 's'),
    ...roots.flatMap((root) => [`${root.replace(/e$/, '')}ed`, `${root}ing`]),
  ];
}

/** The rules make too many, and the stemmer tells which are the same word: "hoping" is of "hope", and not of "hop". */
const regularForms = (word: string) =>
  basesOf(word)
    .filter((base) => !isAccident(base, word))
    .flatMap((base) => inflectionsOf(base).filter((form) => !isAccident(base, form)))
    .filter((form) => form === word || (stem(form) === stem(word) && !WORDS_APART.has(form)));

/** An English word in lower case, and then its plural and tenses in both spellings. Some of them may be no real words. */
export function wordForms(word: string): string[] {
  const regular = word.length > 2 ? regularForms(word) : [word];
  const irregular = IRREGULAR.find((forms) => forms.includes(word) || regular.includes(forms[0]!)) ?? [];
  const forms = [word, ...regular, ...irregular, ...irregular.slice(0, 1).flatMap(regularForms)];
  const respelled = forms.flatMap((form) => otherSpelling(form) ?? []);
  return [...new Set([...forms, ...respelled, ...respelled.slice(0, 1).flatMap(regularForms)])];
}
