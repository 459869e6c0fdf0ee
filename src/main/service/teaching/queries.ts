import type { QueryContext } from '../runtime/query-context';
import type { similarArticles } from '../triage/candidates';
import type { reviewQueue } from '../triage/review-queue';
import type { lessonFor } from './lesson';

type ArgumentsOf<Query> = Query extends (first: never, ...args: infer Args) => unknown ? Args : never;

/** These run on a query thread. */
export const teachingQueries = (context: QueryContext) => ({
  // These load the Chinese dictionary, which most threads never need.
  lessonFor: async (...args: ArgumentsOf<typeof lessonFor>) => (await import('./lesson')).lessonFor(context, ...args),
  reviewQueue: async (...args: ArgumentsOf<typeof reviewQueue>) =>
    (await import('../triage/review-queue')).reviewQueue(context.library, ...args),
  similarArticles: async (...args: ArgumentsOf<typeof similarArticles>) =>
    (await import('../triage/candidates')).similarArticles(context, ...args),
});
