import type { Library } from '../db/library';
import { search, type SearchOptions } from '../search';
import { withWholeEvents } from './events';

/** Events have fewer matching articles than this on average, so a first look nearly always fills a page. */
const ARTICLES_AN_EVENT = 2;

/** One key for each event of these articles, in the order in which they first come: that with the best headline. */
export function leadsOf(library: Library, keys: number[]): number[] {
  const leads = new Map<number, { key: number; rank: number }>();
  const rows = library
    .once<[number, number, number]>(
      'SELECT article_id, event, headline_rank FROM json_each(@keys) k CROSS JOIN article_events ON article_id = k.value',
    )
    .raw()
    .iterate({ keys: JSON.stringify(keys) });
  for (const [key, event, rank] of rows) {
    const lead = leads.get(event);
    if (!lead || rank > lead.rank || (rank === lead.rank && key < lead.key)) leads.set(event, { key, rank });
  }
  return Array.from(leads.values(), ({ key }) => key);
}

/** One key for each matching event: that of its matching article with the best headline. They are in the order of the search. */
export const listEvents = (library: Library, query: string, options: SearchOptions = {}): number[] =>
  library.read(() => {
    const { limit = Infinity } = options;
    for (let looked = ARTICLES_AN_EVENT * limit; ; looked *= 4) {
      const keys = search(library, query, { ...options, limit: looked });
      const leads = leadsOf(library, keys).slice(0, limit);
      if (keys.length < looked) return leads;
      if (leads.length < limit) continue;
      // An event's best headline may be older than the look went.
      const [allowed, flashes] = [options.keys && new Set(options.keys), withWholeEvents(library, leads)];
      const among = allowed ? flashes.filter((key) => allowed.has(key)) : flashes;
      const matching = search(library, query, { ...options, limit: undefined, sort: 'newest', keys: among });
      return leadsOf(library, leads.concat(matching));
    }
  });
