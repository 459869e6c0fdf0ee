import { wantedTerms } from '../../../shared/query/compose';
import { parseQuery, type Query } from '../../../shared/query/parse';
import type { Library } from '../db/library';
import { Compiler, SORT_TIME, either, type Condition, type TagScope } from './conditions';

/** A first page is looked for among this many of the newest articles, before anything is planned. */
const FIRST_LOOK = 4000;
const LONGEST_LOOK = 100_000;
/** From this many candidates, going through the articles in order is quicker than sorting them. */
const TOO_MANY_TO_SORT = 60_000;
const WALK = 'articles a INDEXED BY articles_listed';
const ORDER = `ORDER BY ${SORT_TIME} DESC, a.id`;

export interface SearchOptions {
  limit?: number;
  /** Only the newest matching article of each story. A set carries the stories from one search to the next. */
  oneAStory?: boolean | Set<string>;
  /** Is given the stories of the articles that are found. */
  storiesFound?: Set<string>;
  tags?: TagScope;
  /** Articles that still count as unread, unreviewed and so on, though the analyst has dealt with them. */
  also?: number[];
  /** Narrowings beside the query: to these articles, to those that meet a condition, that had come by a time, or that are dated from one. */
  keys?: number[];
  narrowedBy?: Condition;
  arrivedBy?: number;
  since?: number;
}

/** The parts that must all hold, whatever brackets they stand in. */
const demandsOf = (query: Query): Query[] => (query.type === 'and' ? query.parts.flatMap(demandsOf) : [query]);

const endsWithTriage = (part: Query) =>
  part.type === 'confidence' ||
  (part.type === 'is' && ['unread', 'unreviewed', 'suggested', 'untagged'].includes(part.state));

const testsOf = (conditions: Condition[]) => ['1', ...conditions.map(({ test }) => test)].join(' AND ');

/** The FROM and WHERE of the matching articles, as `a`, and the values that they need. */
export class Selection {
  private readonly compiler: Compiler;
  private readonly conditions: Condition[];

  constructor(
    private readonly library: Library,
    text: string,
    { tags, also, keys, narrowedBy, arrivedBy, since }: SearchOptions = {},
  ) {
    const query = parseQuery(text);
    const named = wantedTerms(query).flatMap((term) => (term.type === 'tag' ? term.value : []));
    const compiler = (this.compiler = new Compiler(library, tags, named));
    // A few parts are planned one by one. More would pass SQLite's limit on depth.
    const demands = demandsOf(query);
    const parts = demands.length <= 20 ? demands : [query];
    this.conditions = [
      ...(keys ? [compiler.keys(keys)] : []),
      ...(narrowedBy ? [narrowedBy] : []),
      ...(arrivedBy ? [{ test: `added_at <= ${compiler.bind(arrivedBy)}` }] : []),
      ...(since ? [compiler.period('after', since)] : []),
      ...parts.map((part) =>
        also?.length && endsWithTriage(part)
          ? either([compiler.keys(also), compiler.condition(part)])
          : compiler.condition(part),
      ),
    ];
  }

  get values() {
    return this.compiler.values;
  }

  private get tests(): string {
    return testsOf(this.conditions);
  }

  /** Only among so many of the newest. Articles of the same moment are in order of their keys. */
  newest(count: number): string {
    const [last] = this.library.rows<Record<'time' | 'id', number>>(
      `SELECT ${SORT_TIME} AS time, id FROM ${WALK} ${ORDER} LIMIT 1 OFFSET ?`,
      count,
    );
    if (!last) return `FROM ${WALK} WHERE ${this.tests}`;
    const [time, id] = [this.compiler.bind(last.time), this.compiler.bind(last.id)];
    return `FROM ${WALK} WHERE ${SORT_TIME} >= ${time} AND (${SORT_TIME} > ${time} OR +a.id < ${id}) AND ${this.tests}`;
  }

  /** Starts from the condition with the fewest candidates, if any has few enough. */
  whole(): string {
    let [driver, fewest]: [Condition | undefined, number] = [undefined, TOO_MANY_TO_SORT];
    for (const condition of this.conditions.filter(({ among }) => among)) {
      const count = this.library
        .once<number>(`SELECT count(*) FROM (${condition.among} LIMIT ${fewest})`)
        .pluck()
        .get(this.values)!;
      if (count < fewest) [driver, fewest] = [condition, count];
    }
    if (!driver) return `FROM ${WALK} WHERE ${this.tests}`;
    const sieves = this.conditions.flatMap((condition) => (condition !== driver && condition.isAmong) || []);
    const candidates = `SELECT id FROM (${driver.among}) c WHERE ${['1', ...sieves].join(' AND ')}`;
    return `FROM articles a NOT INDEXED WHERE a.id IN (${candidates}) AND ${testsOf(this.conditions.filter(({ exact }) => !exact))}`;
  }
}

/** The keys of the articles that match, newest first. */
export function search(library: Library, text: string, options: SearchOptions = {}): number[] {
  const { limit = Infinity, oneAStory, storiesFound } = options;
  const selection = new Selection(library, text, options);

  function collect(from: string) {
    const [keys, stories] = [[] as number[], new Set(oneAStory instanceof Set ? oneAStory : [])];
    for (const [key, story] of library
      .once<[number, string]>(`SELECT a.id, story ${from} ${ORDER}`)
      .raw()
      .iterate(selection.values)) {
      if (keys.length >= limit) break;
      if (oneAStory && stories.has(story)) continue;
      keys.push(key);
      if (oneAStory || storiesFound) stories.add(story);
    }
    return { keys, stories };
  }

  let quick = limit < FIRST_LOOK ? collect(selection.newest(FIRST_LOOK)) : undefined;
  // At the rate seen so far, a somewhat longer look may fill the page.
  const needed = Math.ceil((2 * FIRST_LOOK * limit) / (quick?.keys.length ?? 0));
  if (needed > 2 * FIRST_LOOK && needed <= LONGEST_LOOK) quick = collect(selection.newest(needed));
  const { keys, stories } = quick && quick.keys.length >= limit ? quick : collect(selection.whole());
  if (oneAStory instanceof Set) for (const story of stories) oneAStory.add(story);
  if (storiesFound) for (const story of stories) storiesFound.add(story);
  return keys;
}

/** An article's story if it has copies, and else NULL. Few have, and telling every story from every other takes seconds. */
export const SHARED_STORY = `CASE WHEN story IN (SELECT story FROM articles GROUP BY story HAVING count(*) > 1) THEN story END`;
/** Of rows that have that as `shared`. */
export const STORY_COUNT = 'count(*) - count(shared) + count(DISTINCT shared)';

export function countStories(library: Library, text: string): number {
  const selection = new Selection(library, text);
  // The OFFSET keeps SQLite from working `shared` out once for each use.
  const sql = `SELECT ${STORY_COUNT} FROM (SELECT ${SHARED_STORY} AS shared ${selection.whole()} LIMIT -1 OFFSET 0)`;
  return library.once<number>(sql).pluck().get(selection.values)!;
}
