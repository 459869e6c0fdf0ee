import type { Query, Words } from './parse';
import type { Spelling } from './spellings';

export interface SpelledWords extends Words {
  /** The first is the text as it was typed. */
  spellings: Spelling[];
}

/** A term that is neither words nor made of other terms. */
export type Filtering = Exclude<Query, Words | { parts: Query[] } | { type: 'not' }>;

/** A query as it is searched: Chinese split into words, words with their forms, and companies beside their names. */
export type Reading =
  | { type: 'and' | 'or'; parts: Reading[] }
  | { type: 'near'; parts: Reading[]; within: number }
  | { type: 'not'; part: Reading }
  | SpelledWords
  | Filtering;

/** What the search box says of a query. */
export interface Explanation {
  reading: Reading;
  /** What to mark in the articles that match. */
  sought: Spelling[];
  /** The terms that name something which the library does not have, as `tag:NAME`. */
  unknown: string[];
  /** The headline of each article that a `like:` names. */
  headlines: Record<number, string>;
}

/** The terms that must be there for a match, or with `alsoUnwanted` all of them. */
export function termsOf(reading: Reading, alsoUnwanted = false): (SpelledWords | Filtering)[] {
  if (reading.type === 'not') return alsoUnwanted ? termsOf(reading.part, true) : [];
  return 'parts' in reading ? reading.parts.flatMap((part) => termsOf(part, alsoUnwanted)) : [reading];
}
