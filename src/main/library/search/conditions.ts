import { DateTime } from 'luxon';
import { escapeRegExp } from '../../../shared/fold-text';
import type { Query, State } from '../../../shared/query/parse';
import { FOLDER_SEPARATOR } from '../../../shared/sources';
import { findCompany } from '../insights/companies';
import { phraseFor } from './full-text';
import type { Library } from '../db/library';
import { timeZoneOf } from '../db/settings';
import { resolveTag } from '../triage/tags';

/** An article dated in the future sorts by its arrival. */
export const SORT_TIME = 'min(coalesce(published, added_at), added_at)';
const TIME = 'coalesce(published, added_at)';
/** The newest matches of a text that are fetched at once. The rest are fetched only if a search gets that far. */
const RECENT_MATCHES = 4000;

/** A part of a query as SQL. */
export interface Condition {
  /** Exact, about the article `a`. */
  test: string;
  /** Selects ids, as `id`, that include every match, without reading articles. */
  among?: string;
  /** Whether `c.id` is one of those. */
  isAmong?: string;
  /** Whether all of those match, so that they need no test. */
  exact?: boolean;
}

/** Which of an article's tags `tag:` sees. */
export type TagScope = 'all' | 'exceptRules' | 'confirmed';

const anyOf = (tests: string[]) => `(${tests.join(' OR ')})`;

/** Articles that have a row in any of these tables. */
const inTables = (tables: string[], where: string) => ({
  among: tables.map((table) => `SELECT article_id AS id FROM ${table} WHERE ${where}`).join(' UNION ALL '),
  has: (id: string) =>
    anyOf(tables.map((table) => `EXISTS (SELECT 1 FROM ${table} WHERE article_id = ${id} AND ${where})`)),
});

const CONFIRMED = '(SELECT * FROM decisions WHERE confirmed = 1)';
const OPEN = `tag_id > coalesce(a.reviewed_through, 0) AND tag_id NOT IN (SELECT tag_id FROM decisions WHERE article_id = a.id)`;

function withRow(tables: string[], where: string, also = '1'): Condition {
  const { among, has } = inTables(tables, where);
  return { test: inTables(tables, `${where} AND ${also}`).has('a.id'), among, isAmong: has('c.id') };
}

/** Those whose column is set, by a partial index that is also quicker to ask than the article's wide row. */
const withColumn = (column: string): Condition => {
  const among = `SELECT id FROM articles WHERE ${column} IS NOT NULL`;
  return { test: `+a.id IN (${among})`, among };
};

export function either(parts: Condition[]): Condition {
  const all = (name: 'among' | 'isAmong') =>
    parts.every((part) => part[name]) ? parts.map((part) => part[name]!) : undefined;
  const isAmong = all('isAmong');
  return {
    test: anyOf(parts.map(({ test }) => test)),
    among: all('among')
      ?.map((select) => `SELECT id FROM (${select})`)
      .join(' UNION ALL '),
    isAmong: isAmong && anyOf(isAmong),
  };
}

/** Turns a query's terms into SQL. The user's text reaches SQLite only as bound values. */
export class Compiler {
  readonly values: Record<string, unknown> = {};
  private bound = 0;

  constructor(
    private readonly library: Library,
    private readonly scope: TagScope = 'all',
    /** The tags that the query asks for, which a confidence is then about. */
    private readonly named: string[] = [],
  ) {}

  bind(value: unknown): string {
    this.values[`v${++this.bound}`] = value;
    return `@v${this.bound}`;
  }

  keys(keys: number[]): Condition {
    const among = `SELECT value AS id FROM json_each(${this.bind(JSON.stringify(keys))})`;
    return { test: `+a.id IN (${among})`, among, isAmong: `+c.id IN (${among})`, exact: true };
  }

  condition(query: Query): Condition {
    switch (query.type) {
      case 'and':
      case 'or': {
        const { parts, type } = query;
        if (parts.length <= 1) return parts[0] ? this.condition(parts[0]) : { test: '1' };
        // Halved, because SQLite limits how deep an expression goes.
        const halves = [parts.slice(0, parts.length >> 1), parts.slice(parts.length >> 1)].map((half) =>
          this.condition({ type, parts: half }),
        );
        if (type === 'or') return either(halves);
        return {
          ...halves.find(({ among }) => among),
          exact: false,
          test: `(${halves.map(({ test }) => test).join(' AND ')})`,
        };
      }
      case 'not':
        return { test: `NOT (${this.condition(query.part).test})` };
      case 'is':
        return this.state(query.state);
      case 'tag':
      case 'confirmed':
        return this.tagged(
          `tag_id = ${this.bind(resolveTag(this.library, query.value) ?? null)}`,
          query.type === 'tag' ? this.scope : 'confirmed',
        );
      case 'confidence': {
        const ids = this.named.map((name) => resolveTag(this.library, name) ?? 0);
        const range = `confidence BETWEEN ${this.bind(query.least)} AND ${this.bind(query.most)}`;
        return withRow(['suggestions'], ids.length > 0 ? `${range} AND tag_id IN (${ids.join()})` : range, OPEN);
      }
      case 'source':
        return this.fromSources(`SELECT id FROM sources WHERE instr(lower(name), lower(${this.bind(query.value)}))`);
      case 'from':
        return this.fromSources(`SELECT id FROM sources WHERE name = ${this.bind(query.value)}`);
      case 'folder':
        return this.fromSources(
          `SELECT source_id FROM feeds WHERE instr(lower(folder || '${FOLDER_SEPARATOR}'), lower(${this.bind(query.value + FOLDER_SEPARATOR)})) = 1`,
        );
      case 'company': {
        const company = findCompany(this.library, query.value);
        return company ? withRow(['mentions'], `company_id = ${this.bind(company.id)}`) : this.text(query.value);
      }
      case 'after':
      case 'before':
        return this.period(query.type, DateTime.fromISO(query.day, { zone: timeZoneOf(this.library) }).toMillis());
      case 'text':
        return this.text(query.value);
    }
  }

  period(side: 'after' | 'before', time: number): Condition {
    const moment = this.bind(time);
    const test = `${TIME} ${side === 'after' ? '>=' : '<'} ${moment}`;
    // The second half follows from the first, and lets a walk start at the right place.
    return {
      test: side === 'after' ? test : `${test} AND ${SORT_TIME} < ${moment}`,
      among: `SELECT id FROM articles WHERE ${test}`,
    };
  }

  private fromSources = (sources: string): Condition => ({
    test: `a.source_id IN (${sources})`,
    among: `SELECT id FROM articles WHERE source_id IN (${sources})`,
  });

  private suggested = (where: string, scope: TagScope) =>
    withRow(
      scope === 'exceptRules' || !this.library.value('SELECT 1 FROM rule_matches')
        ? ['suggestions']
        : ['suggestions', 'rule_matches'],
      where,
      OPEN,
    );

  private tagged(where: string, scope: TagScope): Condition {
    const confirmed = withRow([CONFIRMED], where);
    return scope === 'confirmed' ? confirmed : either([this.suggested(where, scope), confirmed]);
  }

  private state(state: State): Condition {
    const conditions: Record<State, () => Condition> = {
      reviewed: () => ({
        test: 'reviewed_through IS NOT NULL',
        among: 'SELECT id FROM articles WHERE reviewed_through >= 0',
      }),
      unreviewed: () => ({
        test: 'reviewed_through IS NULL',
        among: 'SELECT id FROM articles WHERE reviewed_through IS NULL',
      }),
      suggested: () => this.suggested('1', this.scope),
      tagged: () => this.tagged('1', this.scope),
      untagged: () => ({ test: `NOT ${this.tagged('1', this.scope).test}` }),
      read: () => ({ test: 'read_at IS NOT NULL' }),
      unread: () => ({ test: 'read_at IS NULL' }),
      archived: () => ({ test: 'archived_at IS NOT NULL' }),
      starred: () => withColumn('starred_at'),
      noted: () => withColumn('note'),
      updated: () => withColumn('updated_at'),
      watched: () => withRow(['mentions'], '1'),
      train: () => ({ test: "split IS 'train'" }),
      valid: () => ({ test: "split IS 'valid'" }),
      test: () => ({ test: "split IS 'test'" }),
    };
    return conditions[state]();
  }

  private text(value: string): Condition {
    const phrase = phraseFor(value);
    if (!phrase) return { test: `instr(title || ' ' || body, ${this.bind(value)}) > 0` };
    const sql = `SELECT rowid FROM article_index WHERE article_index MATCH ? ORDER BY rowid DESC LIMIT ${RECENT_MATCHES}`;
    const recent = this.library.column<number>(sql, phrase);
    const found = this.keys(recent);
    if (recent.length === RECENT_MATCHES) {
      const among = `SELECT rowid AS id FROM article_index WHERE article_index MATCH ${this.bind(phrase)}`;
      const oldest = this.bind(recent.at(-1));
      const has = (id: string) =>
        `CASE WHEN ${id} >= ${oldest} THEN ${id} IN (${found.among}) ELSE ${id} IN (${among} AND rowid < ${oldest}) END`;
      Object.assign(found, { test: has('a.id'), among, isAmong: has('c.id') });
    }
    // The index has no punctuation, and there S&P would also be found in "the company's P/E".
    const joined = /[\p{L}\p{N}]&[\p{L}\p{N}]/u.exec(value.normalize('NFKC'))?.[0];
    if (!joined) return found;
    const pattern = this.bind(escapeRegExp(joined).replace('&', String.raw`\s?[&＆]\s?`));
    return {
      ...found,
      exact: false,
      test: `CASE WHEN ${found.test} THEN (title || ' ' || body) REGEXP ${pattern} ELSE 0 END`,
    };
  }
}
