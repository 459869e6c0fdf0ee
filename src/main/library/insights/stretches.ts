// Reads articles together with their neighbours in time, which are what they may share an event with.
import { REACH_MS } from '../../ml/cluster/candidates';
import type { Candidate } from '../../ml/cluster/find-events';
import { OPENING_CHARACTERS } from '../../ml/cluster/flashes';
import type { Library } from '../db/library';

/** These bound the work and the memory, however many articles share a moment. */
const MOST_IN_STRETCH = 5000;
const MOST_AT_EACH_END = 300;
/** Fewer articles than this say little of which words are rare, so earlier ones are added. */
const ENOUGH_FOR_RARITY = 1500;

const TIME = 'coalesce(published, added_at)';
const ARTICLES = `SELECT a.id AS key, ${TIME} AS time, source_id AS source, event, substr(title, 1, 300) AS title,
    substr(body, 1, ${OPENING_CHARACTERS}) AS body
  FROM articles a INDEXED BY articles_by_time CROSS JOIN article_events ON article_id = a.id`;

interface Place {
  key: number;
  time: number;
}
export type Neighbour = Candidate & Place;

/** Those next to a place, nearest first, as far as a time. It takes two steps, since SQLite would not seek by both time and key. */
function beside(library: Library, { key, time }: Place, side: '<' | '>', until: number, limit: number): Neighbour[] {
  const [order, within] = side === '<' ? ['DESC', '>='] : ['', '<='];
  const atOnce = library.rows<Neighbour>(
    `${ARTICLES} WHERE ${TIME} = ? AND a.id ${side} ? ORDER BY a.id ${order} LIMIT ?`,
    [time, key, limit],
  );
  return atOnce.concat(
    library.rows<Neighbour>(
      `${ARTICLES} WHERE ${TIME} ${side} ? AND ${TIME} ${within} ? ORDER BY ${TIME} ${order}, a.id ${order} LIMIT ?`,
      [time, until, limit - atOnce.length],
    ),
  );
}

/** Lists in order of time that hold these articles, each due in one of them. */
export function* stretchesAround(library: Library, keys: number[]): Generator<Neighbour[]> {
  let due = library.rows<Place>(
    `SELECT a.id AS key, ${TIME} AS time FROM json_each(?) k CROSS JOIN articles a ON a.id = k.value ORDER BY 2, 1`,
    JSON.stringify(keys),
  );
  while (due.length > 0) {
    const first = due[0]!;
    const dueKeys = new Set(due.map(({ key }) => key));
    const read = beside(library, { ...first, key: first.key - 1 }, '>', due.at(-1)!.time, MOST_IN_STRETCH);
    const middle = read.slice(0, read.findLastIndex(({ key }) => dueKeys.has(key)) + 1);
    for (const article of middle) article.isDue = dueKeys.delete(article.key);
    dueKeys.delete(first.key);
    due = due.filter(({ key }) => dueKeys.has(key));
    const last = middle.at(-1);
    if (!last) continue;
    const earlier = Math.max(MOST_AT_EACH_END, ENOUGH_FOR_RARITY - middle.length);
    yield [
      ...beside(library, first, '<', Number.MIN_SAFE_INTEGER, earlier).reverse(),
      ...middle,
      ...beside(library, last, '>', last.time + REACH_MS, MOST_AT_EACH_END),
    ];
  }
}
