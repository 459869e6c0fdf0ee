import { chunks } from '../../../shared/chunks';
import { FrontPage } from '../../ml/priority/front-page';
import type { Library } from '../db/library';
import type { SearchOptions } from '../search';
import { listEvents } from './event-lists';
import { byPriority, weigh } from './priority';

/** About two days of three wires. Ranking more would keep the analyst waiting. */
const RANKED_TOGETHER = 2000;

/** One key for each matching event, the highest priority first. A long list is ranked in parts, from the newest back. */
export function topEvents(library: Library, query: string, options: SearchOptions = {}): number[] {
  const { limit = Infinity } = options;
  const leads = listEvents(library, query, { ...options, limit: Math.ceil(limit / RANKED_TOGETHER) * RANKED_TOGETHER });
  return chunks(leads, RANKED_TOGETHER)
    .flatMap((some) => byPriority(library, some))
    .slice(0, limit);
}

/** The best of these events for a page that has some events `told` already, with no story twice. */
export const chooseEvents = (library: Library, keys: number[], count: number, told: number[]): number[] =>
  new FrontPage(weigh(library, keys), weigh(library, told)).choose(count).map(({ key }) => key);
