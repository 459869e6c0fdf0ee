import { momentOf } from '../../../shared/query/moments';
import type { State } from '../../../shared/query/parse';
import type { Reading } from '../../../shared/query/reading';
import { FOLDER_SEPARATOR } from '../../../shared/sources';
import type { Library } from '../db/library';
import { timeZoneOf } from '../db/settings';
import { findCompany } from '../insights/companies';
import { resolveTag } from '../triage/tags';
import { IS_OPEN } from '../triage/undecided';
import { lastLooked } from '../triage/visits';
import { Bindings, both, either, type Condition } from './condition';
import type { Topic } from './related';
import { WordConditions } from './word-conditions';

export type { Condition };

/** An article dated in the future sorts by its arrival. */
export const SORT_TIME = 'min(coalesce(published, added_at), added_at)';
const TIME = 'coalesce(published, added_at)';

export const timeOf = (library: Library, { when }: Extract<Reading, { when: unknown }>) =>
  momentOf(when, timeZoneOf(library)).toMillis();

/** Articles that arrived at this time or later are new. */
export const newFrom = (library: Library) => (lastLooked(library) ?? 0) + 1;

/** Which of an article's tags `tag:` sees. A rule sees no other rule's matches, and its plain words see no notes. */
export type TagScope = 'all' | 'exceptRules' | 'confirmed';

/** Articles that have a row in any of these tables. */
const inTables = (tables: string[], where: string) => ({
  among: tables.map((table) => `SELECT article_id AS id FROM ${table} WHERE ${where}`).join(' UNION ALL '),
  has: (id: string) =>
    `(${tables.map((table) => `EXISTS (SELECT 1 FROM ${table} WHERE article_id = ${id} AND ${where})`).join(' OR ')})`,
});

const CONFIRMED = '(SELECT * FROM decisions WHERE confirmed = 1)';

/** The articles whose event has gone out in a morning note. */
const SENT = `SELECT other.article_id AS id FROM notes n CROSS JOIN note_items i ON i.note_id = n.id
  CROSS JOIN note_articles link ON link.item_id = i.id CROSS JOIN article_events own ON own.article_id = link.article_id
  CROSS JOIN article_events other ON other.event = own.event WHERE n.sent_at IS NOT NULL`;

function withRow(tables: string[], where: string, also = '1'): Condition {
  const { among, has } = inTables(tables, where);
  return { test: inTables(tables, `${where} AND ${also}`).has('a.id'), among, isAmong: has('c.id') };
}

/** Those whose column is set, by a partial index that is also quicker to ask than the article's wide row. */
const withColumn = (column: string): Condition => {
  const among = `SELECT id FROM articles WHERE ${column} IS NOT NULL`;
  return { test: `+a.id IN (${among})`, among, exact: true };
};

interface Setting {
  scope: TagScope;
  /** The tags that the query asks for, which a confidence is then about. */
  named: string[];
  /** The articles that are near a topic in meaning. */
  near: (topic: Topic) => number[];
  /** The lowest and the highest key that can match. */
  range?: [number, number];
}

/** Turns a query's terms into SQL. The user's text reaches SQLite only as bound values. */
export class Compiler extends Bindings {
  private readonly scope: TagScope;
  private readonly words: WordConditions;

  constructor(
    private readonly library: Library,
    private readonly setting: Setting,
  ) {
    super();
    this.scope = setting.scope;
    this.words = new WordConditions(library, this, setting.scope !== 'exceptRules', setting.range);
  }

  condition(query: Reading): Condition {
    switch (query.type) {
      case 'and':
      case 'or': {
        const { parts, type } = query;
        if (parts.length <= 1) return parts[0] ? this.condition(parts[0]) : { test: '1' };
        // Halved, because SQLite limits how deep an expression goes.
        const halves = [parts.slice(0, parts.length >> 1), parts.slice(parts.length >> 1)].map((half) =>
          this.condition({ type, parts: half }),
        );
        return type === 'or' ? either(halves) : both(halves);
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
        const ids = this.setting.named.map((name) => resolveTag(this.library, name) ?? 0);
        const range = `confidence BETWEEN ${this.bind(query.least)} AND ${this.bind(query.most)}`;
        return withRow(['suggestions'], ids.length > 0 ? `${range} AND tag_id IN (${ids.join()})` : range, IS_OPEN);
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
        const id = this.bind(findCompany(this.library, query.value)?.id ?? null);
        return { ...withRow(['mentions'], `company_id = ${id}`), exact: true };
      }
      case 'after':
      case 'before':
        return this.period(query.type, timeOf(this.library, query));
      case 'arrived':
        return this.arrivedFrom(timeOf(this.library, query));
      case 'related':
      case 'like':
        return this.keys(this.setting.near(query));
      case 'near':
        return this.words.near(query);
      case 'text':
        return this.words.having(query);
    }
  }

  private arrivedFrom(time: number): Condition {
    const test = `added_at >= ${this.bind(time)}`;
    return { test, among: `SELECT id FROM articles WHERE ${test}`, exact: true };
  }

  period(side: 'after' | 'before', time: number): Condition {
    const moment = this.bind(time);
    const test = `${TIME} ${side === 'after' ? '>=' : '<'} ${moment}`;
    // The second half follows from the first, and lets a walk start at the right place.
    return {
      test: side === 'after' ? test : `${test} AND ${SORT_TIME} < ${moment}`,
      among: `SELECT id FROM articles WHERE ${test}`,
      exact: true,
    };
  }

  private fromSources = (sources: string): Condition => ({
    test: `a.source_id IN (${sources})`,
    among: `SELECT id FROM articles WHERE source_id IN (${sources})`,
    exact: true,
  });

  private suggested = (where: string, scope: TagScope) =>
    withRow(
      scope === 'exceptRules' || !this.library.value('SELECT 1 FROM rule_matches')
        ? ['suggestions']
        : ['suggestions', 'rule_matches'],
      where,
      IS_OPEN,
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
      new: () => this.arrivedFrom(newFrom(this.library)),
      archived: () => ({ test: 'archived_at IS NOT NULL' }),
      starred: () => withColumn('starred_at'),
      noted: () => withColumn('note'),
      updated: () => withColumn('updated_at'),
      sent: () => ({ test: `+a.id IN (${SENT})`, among: SENT, exact: true }),
      watched: () => withRow(['mentions'], '1'),
      train: () => ({ test: "split IS 'train'" }),
      valid: () => ({ test: "split IS 'valid'" }),
      test: () => ({ test: "split IS 'test'" }),
    };
    return conditions[state]();
  }
}
