import type { CompanyNames, DiscoveredCompany, PlacedMention } from '../../../shared/companies';
import { quote } from '../../../shared/query/compose';
import type { Library } from '../../library/db/library';
import { watchlistOf } from '../../library/insights/companies';
import { viewsOn } from '../../library/insights/company-views';
import { dismissedMentions } from '../../library/insights/mentions';
import { search } from '../../library/search';
import { getTexts, newestArticle } from '../../library/triage/articles';
import { discoverCompanies } from '../../ml/companies/discover';
import { countStories } from '../../ml/companies/in-the-news';
import { otherNames } from '../../ml/companies/other-names';
import { phraseAround } from '../../ml/companies/spot';
import { unsavedWatchlist, type Watchlist } from '../../ml/companies/watchlist';
import type { QueryContext } from '../runtime/query-context';

/** About three days of three wires. */
const STORIES_READ = 4000;
const STORIES_READ_FOR_A_NAME = 100;
const MOST_DISCOVERED = 500;
const MOST_MENTIONS = 500;
const CONTEXT_CHARACTERS = 24;

const newestStories = (library: Library, query: string) =>
  getTexts(library, search(library, query, { limit: STORIES_READ, oneAStory: true }));

let lastDiscovery: { newest: number; companies: CompanyNames[] } | undefined;

/** Learnt again only when news has come. */
function companiesInTheNews(library: Library): CompanyNames[] {
  const newest = newestArticle(library);
  if (lastDiscovery?.newest !== newest)
    lastDiscovery = { newest, companies: discoverCompanies(newestStories(library, '')) };
  return lastDiscovery.companies;
}

const isOn = (watchlist: Watchlist, { name, tickers }: CompanyNames) =>
  watchlist.withName(name).length > 0 || tickers.some((ticker) => watchlist.withTicker(ticker).length > 0);

/** These run on a query thread. */
export const companyQueries = ({ library }: QueryContext) => ({
  mentions(article: number): PlacedMention[] {
    const dismissed = dismissedMentions(library, [article]).get(article) ?? [];
    return getTexts(library, [article])
      .flatMap((text) => watchlistOf(library).mentionsIn(text))
      .filter(({ company }) => !dismissed.includes(company.id))
      .slice(0, MOST_MENTIONS)
      .map((spot) => ({
        company: spot.company.id,
        name: spot.company.name,
        before: spot.before.slice(-CONTEXT_CHARACTERS),
        found: spot.found,
        after: spot.after.slice(0, CONTEXT_CHARACTERS),
        phrase: phraseAround(spot),
      }));
  },

  /** The companies that the newest matching stories name most, apart from those on the watchlist. */
  discoverCompanies(query: string): DiscoveredCompany[] {
    const texts = newestStories(library, query);
    const known = companiesInTheNews(library);
    const [watched, inTheNews] = [watchlistOf(library), unsavedWatchlist(known)];
    const more = query ? discoverCompanies(texts).filter((company) => !isOn(inTheNews, company)) : [];
    const unlisted = [...known, ...more].filter((company) => !isOn(watched, company));
    return countStories(unlisted, texts, watched).slice(0, MOST_DISCOVERED);
  },

  offeredNames: () => otherNames(watchlistOf(library), newestStories(library, ''), companiesInTheNews(library)),

  companyViews: (company: number, limit: number) => viewsOn(library, company, limit),

  /** The name and the code of a company, of which the text is one or both. */
  proposeCompany(text: string, article?: number): CompanyNames {
    const keys = [...(article ? [article] : []), ...search(library, quote(text), { limit: STORIES_READ_FOR_A_NAME })];
    const [own] = discoverCompanies([{ title: '', body: text }]);
    if (own?.tickers.length) return own;
    const known = unsavedWatchlist(discoverCompanies(getTexts(library, keys)));
    const [named, listed] = [known.withName(text)[0], known.withTicker(text)[0]];
    return { name: named || !listed ? text : listed.name, aliases: [], tickers: (named ?? listed)?.tickers ?? [] };
  },
});
