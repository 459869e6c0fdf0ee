// What an event is to the watched companies that it names.
import type { CompanyNames } from '../../../shared/companies';
import { foldInPlace, type Span } from '../../../shared/fold-text';
import { withoutDateline } from '../../../shared/headline';
import { namesFor } from '../companies/names';
import { readTicker } from '../companies/tickers';
import { placeOf } from '../trends/phrases';
import { marketOf, type NewsKind } from './news-kinds';

/** `mainNews` is a company's own results or deed. One that is `named` is a party to another's news. */
export type Role = 'mainNews' | 'subject' | 'named' | 'inPassing';

/** What may stand before a headline's subject: a run of price limits, a wire's label or an exclamation. */
const PREAMBLE = /^(?:\d*天?\d+连?板|[^！!]{0,12}[！!]|【.*】|(?:update|corrected|brief)[ \d]*[-:])?\P{L}*$/iu;

type Spot = Span & { name: string };
export type NameFinder = (text: string) => Spot[];

interface Told {
  headline: string;
  body: string;
  kinds: NewsKind[];
}

/**
 * Returns a function that finds where a text first names a company. The whole article is known to name it, so this need not judge
 * each place as a watchlist does, for which a dictionary would have to be loaded.
 */
export function nameFinder({ name, aliases, tickers }: CompanyNames): NameFinder {
  const fold = (text: string) => foldInPlace(text).toLowerCase();
  const names = [name, ...aliases].flatMap(namesFor).map(fold);
  const symbols = tickers.map((ticker) => readTicker(ticker).symbol);
  return (text) => {
    const folded = fold(text);
    // Further on, a symbol such as AN may be a word.
    const [first] = [...names, ...symbols.filter((symbol) => text.startsWith(`${symbol} `)).map(fold)]
      .map((own) => ({ start: placeOf(own, folded), length: own.length }))
      .filter(({ start }) => start >= 0)
      .sort((a, b) => a.start - b.start || b.length - a.length);
    return first ? [{ name, start: first.start, end: first.start + first.length }] : [];
  };
}

const namesOf = (spots: Spot[]) => spots.map(({ name }) => name);

/** `mentioned` finds those that the whole text names. `companies` are those that the news is about. */
export function roleOf({ headline, body, kinds }: Told, mentioned: NameFinder[]): { role?: Role; companies: string[] } {
  if (mentioned.length === 0) return { companies: [] };
  const has = (...some: NewsKind[]) => some.some((kind) => kinds.includes(kind));
  const spotsIn = (text: string) => mentioned.flatMap((find) => find(text));
  const opens = (text: string) => (spot: Spot) => PREAMBLE.test(text.slice(0, spot.start));
  const named = spotsIn(headline);
  const subjects = named.filter(opens(headline));

  const isRoundUp =
    has('digest', 'routine') || (subjects.length === 0 && (has('tick') || marketOf(headline) !== undefined));
  // A broker that gives its view of others is not their subject.
  const isSpeaker =
    has('opinion') &&
    subjects.some(({ end }) => /^(?:[：:]|[ a-z]* (?:sees|expects|\w+grades?)\b)/i.test(headline.slice(end)));
  if (isRoundUp || isSpeaker) return { role: 'inPassing', companies: [] };
  if (subjects.length > 0)
    return {
      role: has('tick', 'opinion') ? 'named' : has('results', 'deed', 'shock') ? 'mainNews' : 'subject',
      companies: namesOf(subjects),
    };
  const lead = withoutDateline(body);
  const companies = namesOf(named.length > 0 ? named : spotsIn(lead).filter(opens(lead)));
  return { role: companies.length > 0 ? 'named' : 'inPassing', companies };
}
