import { z } from 'zod';
import { queryText, tagName, type SavedView, type Tallies } from '../triage';
import { takes } from './declare';

const query = queryText.default('');
const id = z.int();
const limit = z.int().min(0).optional();

export const searchCalls = {
  /** The keys of the matching articles, newest first. */
  search: takes({ query, limit }).gives<number[]>(),
  /** The same, with only the newest matching article of each story. */
  stories: takes({ query, limit, watchedFirst: z.boolean().default(false) }).gives<number[]>(),
  countStories: takes({ queries: z.array(queryText).max(500) }).gives<number[]>(),
  tallies: takes({ query }).gives<Tallies>(),

  savedViews: takes({}).gives<SavedView[]>(),
  saveView: takes({ id: id.optional(), name: tagName, query, notify: z.boolean().default(false) }).gives<void>(),
  deleteView: takes({ id }).gives<void>(),
};
