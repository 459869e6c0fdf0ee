import { termsOf, type Reading } from '../../../shared/query/reading';
import type { Spelling } from '../../../shared/query/spellings';
import type { Library } from '../db/library';
import { findCompany } from '../insights/companies';
import { anyPhrase } from './full-text';
import { nameSpellings } from './interpret';

const HEADLINE_WEIGHT = 4;
const MOST_SPELLINGS = 200;

/** What a query seeks in the text: its words in all their forms, and the names of its companies. */
export const soughtSpellings = (library: Library, reading: Reading): Spelling[] =>
  termsOf(reading).flatMap((term) => {
    const company = term.type === 'company' && findCompany(library, term.value);
    return company ? nameSpellings(company) : term.type === 'text' ? term.spellings : [];
  });

export const canRank = (reading: Reading) => termsOf(reading).some(({ type }) => type === 'text' || type === 'company');

/** By BM25. Words that stand together as they were typed count again, and rows that score alike keep their order. */
export function byRelevance<Row extends [number, ...unknown[]]>(
  library: Library,
  reading: Reading,
  rows: Row[],
): Row[] {
  const typed = termsOf(reading).flatMap((term) => (term.type === 'text' ? term.value : []));
  const pairs = typed.slice(1).map((word, i) => ({ text: `${typed[i]} ${word}` }));
  const match = anyPhrase([...soughtSpellings(library, reading), ...pairs].slice(0, MOST_SPELLINGS));
  if (!match) return rows;
  const keys = rows.map(([key]) => key);
  const scores = new Map(
    library
      .once<[number, number]>(
        `SELECT rowid, bm25(article_index, ${HEADLINE_WEIGHT}, 1) FROM article_index WHERE article_index MATCH @match
         AND rowid BETWEEN ${Math.min(...keys)} AND ${Math.max(...keys)} AND +rowid IN (SELECT value FROM json_each(@keys))`,
      )
      .raw()
      .all({ match, keys: JSON.stringify(keys) }),
  );
  return rows.toSorted(([a], [b]) => (scores.get(a) ?? 0) - (scores.get(b) ?? 0));
}
