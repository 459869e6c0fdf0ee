import type Database from 'better-sqlite3';
import { HIDDEN, foldInPlace } from '../../../shared/fold-text';
import { patternsOf, type Spelling } from '../../../shared/query/spellings';
import { indexed } from './full-text';
import { withWordsQuoted } from './released-queries';

const MOST_PATTERNS_KEPT = 500;

/** The functions that searches and their migration call from SQL. */
export function addSearchFunctions(db: Database.Database): void {
  const add = (name: string, action: (...texts: string[]) => string | number) =>
    db.function(name, { deterministic: true }, action as (...values: unknown[]) => unknown);

  const patterns = new Map<string, RegExp[]>();
  add('has_spelling', (text, spellings) => {
    if (patterns.size > MOST_PATTERNS_KEPT) patterns.clear();
    if (!patterns.has(spellings)) patterns.set(spellings, patternsOf(JSON.parse(spellings) as Spelling[]));
    const folded = foldInPlace(text).replaceAll(HIDDEN, '');
    return Number(patterns.get(spellings)!.some((pattern) => folded.search(pattern) >= 0));
  });

  add('has_hidden', (text) => Number(text.search(HIDDEN) >= 0));
  add('indexed_text', indexed);
  add('with_words_quoted', withWordsQuoted);
}
