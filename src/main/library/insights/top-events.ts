import { chunks } from '../../../shared/chunks';
import { headlineOf } from '../../../shared/headline';
import { termsOfName } from '../../ml/text/terms';
import type { Library } from '../db/library';
import type { SearchOptions } from '../search';
import { listEvents } from './event-lists';
import { openingsOf } from './interests';
import { byPriority } from './priority';

/** About two days of three wires. Ranking more would keep the analyst waiting. */
const RANKED_TOGETHER = 2000;
/** The share of the shorter headline's terms. */
const ALIKE_FROM = 0.5;
const LOOKED_AT_FOR_EACH = 4;

/** One key for each matching event, the highest priority first. A long list is ranked in parts, from the newest back. */
export function topEvents(library: Library, query: string, options: SearchOptions = {}): number[] {
  const { limit = Infinity } = options;
  const leads = listEvents(library, query, { ...options, limit: Math.ceil(limit / RANKED_TOGETHER) * RANKED_TOGETHER });
  return chunks(leads, RANKED_TOGETHER)
    .flatMap((some) => byPriority(library, some))
    .slice(0, limit);
}

/** The first few of these, passing over any whose headline is much like an earlier one, as long as there are others. */
export function withoutLookalikes(library: Library, keys: number[], count: number): number[] {
  const [shown, passed]: [{ key: number; terms: Set<number> }[], number[]] = [[], []];
  for (const { key, ...text } of openingsOf(library, keys.slice(0, LOOKED_AT_FOR_EACH * count))) {
    const own = termsOfName(headlineOf(text));
    const isAlike = shown.some(
      ({ terms }) => own.filter((term) => terms.has(term)).length > ALIKE_FROM * Math.min(own.length, terms.size),
    );
    if (isAlike) passed.push(key);
    else shown.push({ key, terms: new Set(own) });
  }
  return [...shown.map(({ key }) => key), ...passed].slice(0, count);
}
