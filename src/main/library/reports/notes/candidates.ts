import { allOf } from '../../../../shared/query/compose';
import type { Library } from '../../db/library';
import { listEvents } from '../../insights/event-lists';
import { withWholeEvents } from '../../insights/events';
import { byPriority } from '../../insights/priority';
import { search } from '../../search';
import { SORT_TIME } from '../../search/conditions';
import { deadImports } from '../../sources/import/running-imports';
import { DAY_MS } from '../series';
import { itemHolding, sentAtOf } from './marks';
import { draftOf, lastSentAt } from './notes';

/** Back to Friday morning from a Tuesday after a long weekend. */
const LONGEST_GAP_MS = 4 * DAY_MS;
const MOST_RANKED = 2000;

/** In this process or another. */
export const isImporting = (library: Library) =>
  library.value<number>('SELECT count(*) FROM running_imports')! > deadImports(library).length;

/**
 * The events for a first draft, each by its best article: all that were starred since the last note, and the others that
 * have come since, from which the top ones are chosen. The first note looks back a day. Stars on older news are listed apart, since an
 * imported archive may bring hundreds.
 */
export function draftCandidates(
  library: Library,
  query: string,
): Record<'starred' | 'olderStarred' | 'recent', number[]> {
  const [draft, lastSent] = [draftOf(library), lastSentAt(library)];
  const isNew = (key: number) => draft === undefined || itemHolding(library, draft, key) === undefined;
  // Counted from the newest article, so that an archive which came in one import does not compete with the news.
  const newest = library.value<number>(
    `SELECT ${SORT_TIME} FROM articles a INDEXED BY articles_listed ORDER BY ${SORT_TIME} DESC`,
  );
  const oldest = (newest ?? 0) - (lastSent === undefined ? DAY_MS : LONGEST_GAP_MS);

  const stars = library.column<number>(
    'SELECT id FROM articles INDEXED BY articles_starred WHERE starred_at IS NOT NULL AND starred_at > ?',
    lastSent ?? Date.now() - LONGEST_GAP_MS,
  );
  const starred = listEvents(library, query, { keys: stars });
  const recent = listEvents(library, allOf(query, '-is:archived'), {
    since: oldest,
    limit: MOST_RANKED,
    narrowedBy: { test: `added_at > ${lastSent ?? 0}` },
  });
  const withStars = new Set(withWholeEvents(library, starred));
  const isRecent = new Set(withWholeEvents(library, search(library, '', { keys: stars, since: oldest })));
  const ranked = byPriority(library, starred.slice(0, MOST_RANKED)).filter(isNew);
  return {
    starred: ranked.filter((key) => isRecent.has(key)),
    olderStarred: ranked.filter((key) => !isRecent.has(key)),
    recent: recent.filter((key) => !withStars.has(key) && isNew(key) && sentAtOf(library, key) === undefined),
  };
}
