import { z } from 'zod';
import type { Explanation } from '../query/reading';
import { queryText, tagName, type SavedView, type Tallies } from '../triage';
import { takes } from './declare';

const query = queryText.default('');
const id = z.int();
const limit = z.int().min(0).optional();
const sort = z.enum(['newest', 'relevance']).optional();
/** What is counted. By default, stories. */
const unit = z.enum(['stories', 'events']).optional();

export const searchCalls = {
  /** The keys of the matching articles, newest first unless `sort` says otherwise. A search by meaning gives the nearest first. */
  search: takes({ query, limit, sort }).gives<number[]>(),
  /** The same, with only the first matching article of each story. */
  stories: takes({ query, limit, sort }).gives<number[]>(),
  counts: takes({ queries: z.array(queryText).max(500), unit }).gives<number[]>(),
  tallies: takes({ query, unit }).gives<Tallies>(),
  explainQuery: takes({ query }).gives<Explanation>(),

  savedViews: takes({}).gives<SavedView[]>(),
  saveView: takes({ id: id.optional(), name: tagName, query, notify: z.boolean().default(false) }).gives<void>(),
  deleteView: takes({ id }).gives<void>(),
};
