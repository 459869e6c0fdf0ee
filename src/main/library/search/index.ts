import type { Library } from '../db/library';
import { interpret } from './interpret';
import { byRelevance, canRank } from './relevance';
import { ORDER, Selection, type Narrowings } from './selection';

export { Selection };

/** A first page is looked for among this many of the newest articles, before anything is planned. */
const FIRST_LOOK = 4000;
const LONGEST_LOOK = 100_000;
/** Matches are ranked so many at a time, from the newest back. Ranking them all would keep the analyst waiting. */
const RANKED_TOGETHER = 1000;

export interface SearchOptions extends Narrowings {
  limit?: number;
  /** Only the first matching article of each story. */
  oneAStory?: boolean;
  /** Is given the stories of the articles that are found. */
  storiesFound?: Set<string>;
  sort?: 'newest' | 'relevance';
}

type Row = [key: number, story: string];

/** The first rows, with no more than one of each story if that is asked. */
function firstOf(rows: Iterable<Row>, { limit = Infinity, oneAStory }: SearchOptions): Row[] {
  const [page, stories] = [[] as Row[], new Set<string>()];
  for (const row of rows) {
    if (page.length >= limit) break;
    if (stories.has(row[1])) continue;
    page.push(row);
    if (oneAStory) stories.add(row[1]);
  }
  return page;
}

function newestFirst(library: Library, selection: Selection, options: SearchOptions): Row[] {
  const { limit = Infinity } = options;
  const collect = (from: string) =>
    firstOf(library.once<Row>(`SELECT a.id, story ${from} ${ORDER}`).raw().iterate(selection.values), options);
  let quick = limit < FIRST_LOOK ? collect(selection.newest(FIRST_LOOK)) : undefined;
  const inBlocks = quick && quick.length < limit && selection.newestMatches(2 * limit);
  const page = inBlocks ? collect(inBlocks) : [];
  if (page.length >= limit) return page;
  // At the rate seen so far, a somewhat longer look may fill the page.
  const needed = Math.ceil((2 * FIRST_LOOK * limit) / (quick?.length ?? 0));
  if (needed > 2 * FIRST_LOOK && needed <= LONGEST_LOOK) quick = collect(selection.newest(needed));
  return quick && quick.length >= limit ? quick : collect(selection.whole());
}

/** Articles that have unspaced Chinese just as it was typed come before those that have its words apart. */
function* mostRelevantFirst(library: Library, text: string, selection: Selection, options: SearchOptions) {
  const unsplit = interpret(library, text, { splitsChinese: false });
  const isSplit = JSON.stringify(unsplit) !== JSON.stringify(selection.reading);
  const given = new Set<number>();
  for (const own of isSplit ? [new Selection(library, unsplit, options), selection] : [selection]) {
    // The first part is fetched alone, since it nearly always fills the page.
    for (const limit of [RANKED_TOGETHER, Infinity]) {
      const rows = newestFirst(library, own, { limit });
      const fresh = rows.filter(([key]) => !given.has(key));
      for (let at = 0; at < fresh.length; at += RANKED_TOGETHER)
        yield* byRelevance(library, own.reading, fresh.slice(at, at + RANKED_TOGETHER));
      for (const [key] of fresh) given.add(key);
      if (rows.length < limit) break;
    }
  }
}

function findRows(library: Library, text: string, options: SearchOptions): Row[] {
  const selection = new Selection(library, text, options);
  if (selection.ranking) {
    const stories = new Map(newestFirst(library, selection, {}));
    return firstOf(
      selection.ranking.flatMap((key): Row[] => (stories.has(key) ? [[key, stories.get(key)!]] : [])),
      options,
    );
  }
  return options.sort === 'relevance' && canRank(selection.reading)
    ? firstOf(mostRelevantFirst(library, text, selection, options), options)
    : newestFirst(library, selection, options);
}

/** The keys of the articles that match, newest first unless `sort` says otherwise. A search by meaning gives the nearest first. */
export function search(library: Library, text: string, options: SearchOptions = {}): number[] {
  const rows = findRows(library, text, options);
  for (const [, story] of rows) options.storiesFound?.add(story);
  return rows.map(([key]) => key);
}
