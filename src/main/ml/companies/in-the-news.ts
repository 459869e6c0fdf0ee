// Counts the stories of the companies that the news introduces, as the watchlist would if one were added to it.
import type { CompanyNames, DiscoveredCompany } from '../../../shared/companies';
import type { Text } from '../../../shared/examples';
import { headlineOf } from '../../../shared/headline';
import { isSetOffAsCompany } from './judge-english';
import { unsavedWatchlist, type Mention, type Watchlist } from './watchlist';

const lengthOf = ({ start, end }: Mention) => end - start;
const isWithin = (spot: Mention, other: Mention) =>
  other.part === spot.part && other.start <= spot.start && spot.end <= other.end;
const isInLongerName = (spot: Mention, others: Mention[]) =>
  others.some((other) => lengthOf(other) > lengthOf(spot) && isWithin(spot, other));

/** Leaves out a company if most of the stories that would match it use its name for another. */
export function countStories(companies: CompanyNames[], texts: Text[], watched: Watchlist): DiscoveredCompany[] {
  const candidates = unsavedWatchlist(companies, { eachAlone: true });
  const counted = companies.map((company) => ({ ...company, stories: 0, headline: '' }));
  const ofOthers = companies.map(() => 0);
  for (const text of texts) {
    const all = candidates.mentionsIn(text);
    const listed = all.length > 0 ? watched.mentionsIn(text) : [];
    const spots = all.filter((spot) => !isInLongerName(spot, listed));
    const headline = headlineOf(text);
    for (const id of new Set(spots.map(({ company }) => company.id))) {
      const company = counted[id]!;
      const isBetter = !company.headline.includes(company.name) && headline.includes(company.name);
      if (company.stories++ === 0 || isBetter) company.headline = headline;

      const own = spots.filter((spot) => spot.company.id === id);
      const others = [...listed, ...spots.filter((spot) => spot.company.id !== id)];
      const free = own.filter((spot) => !isInLongerName(spot, others));
      // After "Johnson Matthey", a bare "Johnson" is that company too.
      const isOwn =
        free.length === own.length || free.some((spot) => isSetOffAsCompany(spot) || spot.found === company.name);
      if (!isOwn) ofOthers[id]!++;
    }
  }
  return counted.filter(({ stories }, id) => stories > 2 * ofOthers[id]!).sort((a, b) => b.stories - a.stories);
}
