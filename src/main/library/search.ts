import { DateTime } from 'luxon';
import { parseQuery, type Query, type State } from '../../shared/query/parse';
import { phraseFor } from './full-text';
import type { Library } from './library';
import { timeZoneOf } from './settings';
import { findTag } from './tags';

const TIME = 'coalesce(published, added_at)';
const CONFIRMED = 'SELECT article_id FROM decisions WHERE confirmed = 1';
const SUGGESTED = 'SELECT article_id FROM open_suggestions WHERE 1';

const STATES: Record<State, string> = {
  reviewed: 'reviewed_through IS NOT NULL',
  unreviewed: 'reviewed_through IS NULL',
  suggested: `id IN (${SUGGESTED})`,
  tagged: `id IN (${CONFIRMED} UNION ALL ${SUGGESTED})`,
  untagged: `id NOT IN (${CONFIRMED} UNION ALL ${SUGGESTED})`,
  read: 'read_at IS NOT NULL',
  unread: 'read_at IS NULL',
  train: "split IS 'train'",
  valid: "split IS 'valid'",
  test: "split IS 'test'",
};

/** The user's text reaches SQLite only as bound values. */
function compile(library: Library, root: Query) {
  const values: Record<string, unknown> = {};
  let count = 0;
  function bind(value: unknown): string {
    values[`v${++count}`] = value;
    return `@v${count}`;
  }

  function condition(query: Query): string {
    switch (query.type) {
      case 'and':
      case 'or':
        // Halved, because SQLite limits how deep an expression goes.
        if (query.parts.length <= 1) return query.parts[0] ? condition(query.parts[0]) : '1';
        return `(${[query.parts.slice(0, query.parts.length >> 1), query.parts.slice(query.parts.length >> 1)].map((parts) => condition({ type: query.type, parts })).join(` ${query.type} `)})`;
      case 'not':
        return `NOT (${condition(query.part)})`;
      case 'is':
        return STATES[query.state];
      case 'tag': {
        const tag = bind(findTag(library, query.value) ?? null);
        return `id IN (${CONFIRMED} AND tag_id = ${tag} UNION ALL ${SUGGESTED} AND tag_id = ${tag})`;
      }
      case 'source':
        return `source_id IN (SELECT id FROM sources WHERE instr(lower(name), lower(${bind(query.value)})))`;
      case 'after':
      case 'before': {
        const midnight = DateTime.fromISO(query.day, { zone: timeZoneOf(library) }).toMillis();
        return `${TIME} ${query.type === 'after' ? '>=' : '<'} ${bind(midnight)}`;
      }
      case 'text': {
        const phrase = phraseFor(query.value);
        if (phrase) return `id IN (SELECT rowid FROM article_index WHERE article_index MATCH ${bind(phrase)})`;
        return `instr(title || ' ' || body, ${bind(query.value)}) > 0`;
      }
    }
  }

  return { where: condition(root), values };
}

/** The keys of the articles that match, newest first. */
export function search(library: Library, text: string, limit = -1): number[] {
  const { where, values } = compile(library, parseQuery(text));
  const sql = `SELECT id FROM articles WHERE ${where} ORDER BY ${TIME} DESC, id LIMIT @limit`;
  return library.db
    .prepare<object, number>(sql)
    .pluck()
    .all({ ...values, limit });
}
