import { z } from 'zod';
import type { Article, ArticleDetails } from '../articles';
import { actionSchema, listingSchema, targetSchema, type Rows, type Step } from '../triage';
import { takes } from './declare';

const article = z.int();

export const triageCalls = {
  rows: takes({
    ...listingSchema.shape,
    limit: z.int().min(0).optional(),
    shown: z.array(article).default([]),
  }).gives<Rows>(),
  /** How many rows at the head of a list have come since the analyst last looked. */
  countNewRows: takes({ keys: z.array(article), events: z.boolean() }).gives<number>(),
  articles: takes({ keys: z.array(article).max(1000) }).gives<Article[]>(),
  details: takes({ article }).gives<ArticleDetails>(),

  /** The flashes of its event that brought new facts after the analyst had read it. */
  eventUpdates: takes({ article }).gives<number[]>(),

  act: takes({ target: targetSchema, action: actionSchema }).gives<{ stories: number }>(),
  /** Marks a story read because it was opened, which is no step to undo. */
  opened: takes({ article, event: z.boolean().optional() }).gives<void>(),
  /** When the analyst's last visit ended. What has come since is new. Null during the first visit. */
  lastLooked: takes({}).gives<number | null>(),
  /** Says that the analyst is at the window, and gives what `lastLooked` now would. */
  looking: takes({ look: z.enum(['arriving', 'staying', 'caughtUp']) }).gives<number | null>(),
  /** Each gives the step that it took back or did again, or null if there is none. */
  undo: takes({}).gives<Step | null>(),
  redo: takes({}).gives<Step | null>(),
};
