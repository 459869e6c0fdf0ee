import type { Today } from '../../../shared/events';
import { FrontPage } from '../../ml/priority/front-page';
import type { Library } from '../db/library';
import { timeZoneOf } from '../db/settings';
import { search } from '../search';
import { SORT_TIME } from '../search/conditions';
import { leadsOf } from './event-lists';
import { isoTime } from './events';
import { learnedInterests } from './interests';
import { endOfNews } from './periods';
import { weigh } from './priority';

const DAY = 86_400_000;
const SHOWN = { top: 20, watched: 6 };
/** After a long absence, the page is drawn from this many of the newest articles: a long weekend of three wires. */
const MOST_ARTICLES = 4000;

export function today(library: Library, since: number | null): Today {
  const isLearned = Boolean(learnedInterests(library)?.examples.liked.length);
  const end = endOfNews(library);
  if (end === undefined)
    return { articles: 0, events: 0, from: null, isLearned, top: [], earlier: [], watched: [], related: {} };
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
  const related: Today['related'] = {};
  /** Takes top events of the news that passes a test, and then those of the watchlist. */
  function best(test: string, room: typeof SHOWN) {
    if (room.top + room.watched === 0) return { top: [], watched: [] };
    const query = room.top > 0 ? '-is:archived' : 'is:watched -is:archived';
    const keys = search(library, query, { narrowedBy: { test }, limit: MOST_ARTICLES });
    // The events that are on the page already come first, and so are easy to drop.
    const leads = leadsOf(library, [...shown, ...keys]).slice(shown.length);
    const page = new FrontPage(weigh(library, leads), weigh(library, shown));
    const top = page.choose(room.top);
    const watched = page.choose(room.watched, ({ companies }) => companies.length > 0);
    for (const event of [...top, ...watched]) {
      shown.push(event.key);
      related[event.key] = Math.floor(page.coverage(event));
    }
    return { top: top.map(({ key }) => key), watched: watched.map(({ key }) => key) };
  }
  const { top, watched } = best(isNew, SHOWN);
  const older = best(isEarlier, { top: SHOWN.top - top.length, watched: SHOWN.watched - watched.length });
  watched.push(...older.watched);
  return { ...counts!, from: isoTime(from, timeZoneOf(library)), isLearned, top, earlier: older.top, watched, related };
}
