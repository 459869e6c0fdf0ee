// Learns from the news what it calls the listed companies, where no rule about names could tell.
import type { Company, CompanyNames, OfferedName } from '../../../shared/companies';
import type { Text } from '../../../shared/examples';
import { englishWord } from '../text/english-words';
import { isTrade, legalNames } from './names';
import { isPlace } from './places';
import type { Spot } from './spot';
import { unsavedWatchlist, type Found, type Watchlist } from './watchlist';

/** Goldman of Goldman Sachs, and Shell of Royal Dutch Shell. */
function endsOf({ name }: Company): string[] {
  const words = legalNames(name).at(-1)!.split(' ');
  return (words.length > 1 ? [words[0]!, words.at(-1)!] : []).filter(
    (word) => /^\p{Lu}\S{3}/u.test(word) && !isTrade(word) && !isPlace(word.toLowerCase()),
  );
}

const standsAlone = ({ before, after }: Spot) => !/\p{Lu}\p{L}* $/u.test(before) && !/^[ -]\p{Lu}/u.test(after);
const overlap = (a: Found, b: Found) => a.start < b.end && b.start < a.end;

/** Names that would find more of these stories, the best first. `inTheNews` are the companies that the news introduces. */
export function otherNames(watchlist: Watchlist, texts: Text[], inTheNews: CompanyNames[]): OfferedName[] {
  const introduced = inTheNews.flatMap(({ name, tickers }) => {
    const coded = tickers.flatMap((ticker) => watchlist.withTicker(ticker));
    const holding = tickers.length > 0 ? [] : watchlist.companies.filter((own) => own.name.includes(name));
    return [...new Set([...coded, ...holding])].map((company) => ({ company, name, isLikely: true }));
  });
  const parts = watchlist.companies.flatMap((company) =>
    endsOf(company).map((name) => ({ company, name, isLikely: false })),
  );
  const offers = [...introduced, ...parts]
    .filter(({ name }) => watchlist.withName(name).length === 0)
    .map((offer) => ({ ...offer, stories: 0 }));
  if (offers.length === 0) return [];
  const offered = unsavedWatchlist(offers.map(({ name }) => ({ name, aliases: [], tickers: [] })));

  for (const { title, body } of texts) {
    const text = { title: '', body: `${title}\n${body}` };
    const spots = offered.mentionsIn(text);
    const known = spots.length > 0 ? watchlist.mentionsIn(text) : [];
    const apart = spots.filter((spot) => !known.some((own) => overlap(own, spot)));
    for (const id of new Set(apart.map(({ company }) => company.id))) {
      const offer = offers[id]!;
      if (!known.some(({ company }) => company === offer.company)) offer.stories++;
      // A story that gives a name in full goes on with the short one. An ordinary word must do so more than once.
      else if (
        apart.filter((spot) => spot.company.id === id && standsAlone(spot)).length >
        (englishWord(offer.name.toLowerCase()) ? 1 : 0)
      )
        offer.isLikely = true;
    }
  }
  const best = offers.filter(({ isLikely, stories }) => isLikely && stories > 0).sort((a, b) => b.stories - a.stories);
  return best.map(({ company, name, stories }) => ({ company: company.id, listedAs: company.name, name, stories }));
}
