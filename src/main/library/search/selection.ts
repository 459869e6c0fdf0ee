import { termsOf, type Reading } from '../../../shared/query/reading';
import type { Library } from '../db/library';
import { blocksOf, type Block } from './blocks';
import { either, type Condition } from './condition';
import { Compiler, SORT_TIME, type TagScope } from './conditions';
import { interpret } from './interpret';
import { Matcher, isInBlocks, newestIn, type MatchSet } from './match-set';
import { isTopic, relatedArticles, type Topic } from './related';

/** From this many candidates, going through the articles in order is quicker than sorting them. */
const TOO_MANY_TO_SORT = 60_000;
/** From this many, the blocks are quicker than testing each. */
const TOO_MANY_TO_TEST = 3000;
/** A search does not wait for more blocks than this to be brought up to date. */
const MOST_BLOCKS_READ = 4;
const WALK = 'articles a INDEXED BY articles_listed';
export const ORDER = `ORDER BY ${SORT_TIME} DESC, a.id`;

export interface Narrowings {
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
const demandsOf = (query: Reading): Reading[] => (query.type === 'and' ? query.parts.flatMap(demandsOf) : [query]);

const endsWithTriage = (part: Reading) =>
  part.type === 'confidence' ||
  (part.type === 'is' && ['unread', 'unreviewed', 'suggested', 'untagged'].includes(part.state));

const testsOf = (conditions: Condition[]) => ['1', ...conditions.map(({ test }) => test)].join(' AND ');

const rangeOf = (keys: number[]): [number, number] => [
  keys.reduce((a, b) => Math.min(a, b), keys[0] ?? 0),
  keys.reduce((a, b) => Math.max(a, b), 0),
];

/** The FROM and WHERE of the matching articles, as `a`, and the values that they need. */
export class Selection {
  readonly reading: Reading;
  /** Of a search by meaning, the articles with the nearest first. */
  ranking?: number[];
  private readonly compiler: Compiler;
  private readonly conditions: Condition[];

  constructor(
    private readonly library: Library,
    query: string | Reading,
    private readonly narrowings: Narrowings = {},
  ) {
    const { tags = 'all', also, keys, narrowedBy, arrivedBy, since } = narrowings;
    const reading = (this.reading = typeof query === 'string' ? interpret(library, query) : query);
    const compiler = (this.compiler = new Compiler(library, {
      scope: tags,
      named: termsOf(reading).flatMap((term) => (term.type === 'tag' ? term.value : [])),
      near: (topic) => this.near(topic),
      range: keys && rangeOf(keys),
    }));
    // A few parts are planned one by one. More would pass SQLite's limit on depth.
    const demands = demandsOf(reading);
    const parts = demands.length <= 20 ? demands : [reading];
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

  /** The nearest among the articles that meet the rest of the query. */
  private near(topic: Topic): number[] {
    const { library, reading, narrowings } = this;
    const demands = demandsOf(reading);
    const rest: Reading = { type: 'and', parts: demands.filter((part) => !termsOf(part, true).some(isTopic)) };
    const found = relatedArticles(library, topic, (keys) =>
      new Selection(library, rest, { ...narrowings, keys }).keys(),
    );
    if (demands.includes(topic)) this.ranking ??= found;
    return found;
  }

  private idsOf = (sql: string) =>
    JSON.parse(
      this.library.once<string>(`SELECT json_group_array(id) FROM (${sql})`).pluck().get(this.values)!,
    ) as number[];

  /** In no order. */
  keys = () => this.idsOf(`SELECT a.id ${this.whole()}`);

  /** Only among so many of the newest. Articles of the same moment are in order of their keys. */
  newest(count: number): string {
    const [last] = this.library.rows<Record<'time' | 'id', number>>(
      `SELECT ${SORT_TIME} AS time, id FROM ${WALK} ${ORDER} LIMIT 1 OFFSET ?`,
      count,
    );
    const tests = testsOf(this.conditions);
    if (!last) return `FROM ${WALK} WHERE ${tests}`;
    const [time, id] = [this.compiler.bind(last.time), this.compiler.bind(last.id)];
    return `FROM ${WALK} WHERE ${SORT_TIME} >= ${time} AND (${SORT_TIME} > ${time} OR +a.id < ${id}) AND ${tests}`;
  }

  /** Starts from the condition with the fewest candidates, if any has few enough. */
  whole(): string {
    const driver = this.narrowest(TOO_MANY_TO_SORT) ?? this.allFromBlocks();
    return driver ? this.startingFrom(driver) : `FROM ${WALK} WHERE ${testsOf(this.conditions)}`;
  }

  /** For counting, of a query with no narrowings. */
  matchSet(blocks: Block[]): MatchSet {
    const matcher = this.matcher(blocks);
    const driver = isInBlocks(this.reading) ? undefined : this.narrowest(TOO_MANY_TO_TEST);
    return driver ? matcher.of(this.idsOf(`SELECT a.id ${this.startingFrom(driver)}`)) : matcher.matches(this.reading);
  }

  private matcher = (blocks: Block[]) =>
    new Matcher(this.library, blocks, (term) => {
      const { among, exact, test } = this.compiler.condition(term);
      if (!among) return this.idsOf(`SELECT a.id FROM ${WALK} WHERE ${test}`);
      return this.idsOf(exact ? among : `SELECT a.id FROM articles a NOT INDEXED WHERE a.id IN (${among}) AND ${test}`);
    });

  private narrowest(tooMany: number): Condition | undefined {
    let [driver, fewest]: [Condition | undefined, number] = [undefined, tooMany];
    for (const condition of this.conditions.filter(({ among }) => among)) {
      const count = this.library
        .once<number>(`SELECT count(*) FROM (${condition.among} LIMIT ${fewest})`)
        .pluck()
        .get(this.values)!;
      if (count < fewest) [driver, fewest] = [condition, count];
    }
    return driver;
  }

  /** No index has the articles that lack something, as for `is:untagged`. */
  private fromBlocks(count: number) {
    const { tags = 'all', also } = this.narrowings;
    const parts = demandsOf(this.reading).filter(isInBlocks);
    const blocks = parts.length > 0 && tags === 'all' && !also?.length && blocksOf(this.library, MOST_BLOCKS_READ);
    const found = blocks && newestIn(this.matcher(blocks).matches({ type: 'and', parts }), blocks, count);
    return found && found.keys.length < TOO_MANY_TO_SORT ? found : undefined;
  }

  private allFromBlocks(): Condition | undefined {
    const found = this.fromBlocks(TOO_MANY_TO_SORT);
    return found?.isAll ? this.compiler.keys(found.keys) : undefined;
  }

  /** Only among about so many of the newest matches, however far back they are. Undefined unless the blocks can tell. */
  newestMatches(count: number): string | undefined {
    const found = isInBlocks(this.reading) && !this.narrowings.keys && this.fromBlocks(count);
    return found ? this.startingFrom(this.compiler.keys(found.keys)) : undefined;
  }

  private startingFrom(driver: Condition): string {
    const sieves = this.conditions.flatMap((condition) => (condition !== driver && condition.isAmong) || []);
    const candidates = `SELECT id FROM (${driver.among}) c WHERE ${['1', ...sieves].join(' AND ')}`;
    const unsettled = this.conditions.filter((own) => !own.exact || (own !== driver && !own.isAmong));
    return `FROM articles a NOT INDEXED WHERE a.id IN (${candidates}) AND ${testsOf(unsettled)}`;
  }
}
