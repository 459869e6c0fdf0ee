import { chunks } from '../../../shared/chunks';
import { headlineOf } from '../../../shared/headline';
import { termsOfName } from '../../ml/text/terms';
import type { Library } from '../db/library';
import type { SearchOptions } from '../search';
import { watchlistOf } from './companies';
import { listEvents } from './event-lists';
import { openingsOf } from './interests';
import { byPriority } from './priority';

/** About two days of three wires. Ranking more would keep the analyst waiting. */
const RANKED_TOGETHER = 2000;
/** The share of the shorter headline's terms. */
const ALIKE_FROM = 0.5;
const LOOKED_AT_FOR_EACH = 4;
/** What the watchlist counts for among the day's top events, where its small news must not crowd out the rest. */
export const WATCHLIST_AT_TOP = 0.25;

/** One key for each matching event, the highest priority first. A long list is ranked in parts, from the newest back. */
export function topEvents(
  library: Library,
  query: string,
  { watchlist, ...options }: SearchOptions & { watchlist?: number } = {},
): number[] {
  const { limit = Infinity } = options;
  const leads = listEvents(library, query, { ...options, limit: Math.ceil(limit / RANKED_TOGETHER) * RANKED_TOGETHER });
  return chunks(leads, RANKED_TOGETHER)
    .flatMap((some) => byPriority(library, some, { watchlist }))
    .slice(0, limit);
}

/**
 * The first few of these, passing over any that is much like an earlier one or one that is `told` already, as long as
 * there are others. Two are alike if their headlines share most of their words, or name the same watched company.
 */
export function withoutLookalikes(library: Library, keys: number[], count: number, told: string[] = []): number[] {
  const watchlist = watchlistOf(library);
  const read = (title: string) => ({
    terms: new Set(termsOfName(title)),
    companies: watchlist.mentionsIn({ title, body: '' }).map(({ company }) => company.id),
  });
  const earlier = told.map(read);
  const [shown, passed]: [number[], number[]] = [[], []];
  for (const { key, ...text } of openingsOf(library, keys.slice(0, LOOKED_AT_FOR_EACH * count))) {
    const own = read(headlineOf(text));
    const isAlike = earlier.some(
      ({ terms, companies }) =>
        companies.some((id) => own.companies.includes(id)) ||
        [...own.terms].filter((term) => terms.has(term)).length > ALIKE_FROM * Math.min(own.terms.size, terms.size),
    );
    (isAlike ? passed : shown).push(key);
    if (!isAlike) earlier.push(own);
  }
  return [...shown, ...passed].slice(0, count);
}
