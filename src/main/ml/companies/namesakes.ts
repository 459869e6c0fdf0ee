// Tells when a company's short name stands for someone or something else.
import { eng } from 'stopword';
import { englishWord } from '../text/english-words';
import { isGivenName } from './given-names';
import { isTrade } from './names';
import { isPlace } from './places';
import { lineOf, type Spot } from './spot';
import { setOf } from '../text/word-set';

/** These have a capital, and stand before a name without being part of it. */
const NO_NAMES = new Set([
  ...eng,
  ...setOf(`inc corp ltd plc co monday tuesday wednesday thursday friday saturday sunday january february march april june
    july august september october november december chipmaker automaker drugmaker carmaker planemaker`),
]);
const TITLES = setOf('mr mrs ms dr sir lord secretary minister senator sen rep governor');
/** After a name, these make it another firm or a place. */
const OTHER_BODIES = setOf('bank brothers bros securities county city island university street');
const LONGER_NAME = /^([ -]\p{Lu}[\p{L}.]*){1,3},? (Inc|Corp|Corporation|Co|Ltd|Plc|PLC|plc|AG|SA|NV)\b/u;

/** What a short name leaves out of the listed one, in lower case. */
const leftOutOf = (name: string, listed: string) => listed.toLowerCase().replace(name.toLowerCase(), '').split(/[ ,]+/);

export const lacksTrade = (name: string, listed: string) =>
  leftOutOf(name, listed).some((word) => word.length > 3 && isTrade(word));

/** James Baker, Mr. Baker, Merrill Lynch. */
function isSurname(before: string, isLoose: boolean): boolean {
  const [, earlier, written, stop] = /(\p{L},? )?\b(\p{Lu}\p{Ll}+)(\.)?(?: \p{Lu}\.)? $/u.exec(before) ?? [];
  const word = written?.toLowerCase() ?? '';
  if (TITLES.has(word)) return true;
  if (!word || stop || NO_NAMES.has(word) || isPlace(word)) return false;
  return isGivenName(word) || !englishWord(word) || (isLoose && earlier !== undefined);
}

/** Whether a one-word short name is part of a person's or another company's: Robert Ortner, Samsung Heavy Industries. */
export function isAnothers(name: string, listed: string, spot: Spot): boolean {
  if (name.length >= listed.length || name.includes(' ')) return false;
  const next = /^ (?:\p{Lu}\. )?(\p{Lu}\p{L}+)/u.exec(spot.after)?.[1]?.toLowerCase() ?? '';
  if (next && leftOutOf(name, listed).some((word) => word.startsWith(next.slice(0, 4)))) return false;
  const isLoose = lacksTrade(name, listed);
  if (isLoose && isTrade(next)) return true;
  // In a headline, capitals show nothing.
  if (!/\p{Ll}/u.test(spot.found) || !/\b\p{Ll}{4}/u.test(lineOf(spot))) return false;
  const word = name.toLowerCase();
  if (isSurname(spot.before, isLoose) || (isGivenName(word) && next !== '')) return true;
  // Exxon Chemical Co is Exxon's own, but Consolidated Goldfields Plc has only a word in common.
  return (isLoose || englishWord(word) !== undefined) && (OTHER_BODIES.has(next) || LONGER_NAME.test(spot.after));
}

const INDICES = setOf('dow nasdaq nikkei msci euronext');
const UNITS = setOf('cts pct dlr dlrs mln bln shr qtr stg bps bpd bbl mph kwh mwh gwh');

/** Dow of Dow Inc is nearly always the index, and CTS in a headline cents. */
export function isMarketWord(name: string, listed: string, spot: Spot): boolean {
  if (name === listed) return false;
  const word = name.toLowerCase();
  return INDICES.has(word) || (UNITS.has(word) && (spot.found !== name || !/\p{Ll}/u.test(lineOf(spot))));
}

/** A wire's name in its dateline, its sign-off and "told Reuters" says who reports, and not of whom. */
export const isCredit = ({ before, found, after }: Spot) =>
  /^(reuters?|bloomberg|xinhua)$/i.test(found) &&
  (/(\(|-|\b(told|tells|to|by|via|with|per|an?|source:)) ?$/i.test(before) ||
    /^(\W*$|\n|\)| (poll|survey|report|data|calculation|interview|news))/i.test(after));
