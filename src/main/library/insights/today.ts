import type { Today } from '../../../shared/events';
import type { Library } from '../db/library';
import { timeZoneOf } from '../db/settings';
import { search } from '../search';
import { SORT_TIME } from '../search/conditions';
import { leadsOf } from './event-lists';
import { isoTime } from './events';
import { learnedInterests } from './interests';
import { endOfNews } from './periods';
import { byPriority } from './priority';
import { WATCHLIST_AT_TOP, withoutLookalikes } from './top-events';

const DAY = 86_400_000;
const SHOWN = { top: 20, watched: 6 };
/** After a long absence, the page is drawn from this many of the newest articles: a long weekend of three wires. */
const MOST_ARTICLES = 4000;

export function today(library: Library, since: number | null): Today {
  const isLearned = Boolean(learnedInterests(library)?.examples.liked.length);
  const end = endOfNews(library);
  if (end === undefined) return { articles: 0, events: 0, from: null, isLearned, top: [], earlier: [], watched: [] };
  // An archive that was imported since the last look is new to the library, but it is not news.
  const from = Math.round(Math.min(end - DAY, (since ?? Infinity) - DAY / 2));
  const isNew = `${SORT_TIME} >= ${from} AND added_at > ${Math.round(since ?? 0)}`;
  const isEarlier = `${SORT_TIME} >= ${end - DAY} AND added_at <= ${Math.round(since ?? 0)}`;
  const [counts] = library.rows<Pick<Today, 'articles' | 'events'>>(
    `SELECT count(*) AS articles, count(DISTINCT event) AS events FROM articles INDEXED BY articles_listed
     CROSS JOIN article_events ON article_id = id WHERE ${SORT_TIME} >= ? AND added_at > ?`,
    [from, since ?? 0],
  );

  const shown: number[] = [];
  function best(query: string, test: string, count: number): number[] {
    if (count === 0) return [];
    const keys = search(library, `${query} -is:archived`, { narrowedBy: { test }, limit: MOST_ARTICLES });
    // The events that are on the page already come first, and so are easy to drop.
    const leads = leadsOf(library, [...shown, ...keys]).slice(shown.length);
    const found = withoutLookalikes(
      library,
      byPriority(library, leads, { watchlist: query ? 1 : WATCHLIST_AT_TOP }),
      count,
    );
    shown.push(...found);
    return found;
  }
  const top = best('', isNew, SHOWN.top);
  const watched = best('is:watched', isNew, SHOWN.watched);
  const earlier = best('', isEarlier, SHOWN.top - top.length);
  watched.push(...best('is:watched', isEarlier, SHOWN.watched - watched.length));
  return { ...counts!, from: isoTime(from, timeZoneOf(library)), isLearned, top, earlier, watched };
}
