import type { triageCalls } from '../../../shared/contract/triage';
import type { HandlersOf } from '../../../shared/serve';
import type { Target } from '../../../shared/triage';
import { applyAction } from '../../library/triage/actions';
import { getArticles, getDetails } from '../../library/triage/articles';
import { countNewRows, updatesOf } from '../../library/triage/rows';
import { lastLooked, noteLook } from '../../library/triage/visits';
import type { Context } from '../runtime/context';
import { announcing } from '../runtime/announcing';

export function triageHandlers(context: Context): HandlersOf<typeof triageCalls> {
  const { library, history, queries } = context;
  const changing = announcing(context);

  const keysOf = async ({ events = false, ...target }: Target) =>
    'keys' in target
      ? target.keys
      : (await queries.ask.rows({ query: target.query, sort: 'newest', events }, undefined, [])).keys;

  return {
    rows: ({ limit, shown, ...listing }) => queries.ask.rows(listing, limit, shown),
    countNewRows: ({ keys, events }) => countNewRows(library, keys, events),
    articles: ({ keys }) => getArticles(library, keys),
    eventUpdates: ({ article }) => updatesOf(library, article),
    details: ({ article }) => getDetails(library, article),

    act: changing(async ({ target, action }) => {
      const keys = await keysOf(target);
      const step = { kind: action.type, stories: 0, article: keys.length === 1 ? keys[0] : undefined };
      history.record(step, () => (step.stories = applyAction(library, keys, action, target.events)));
      return { stories: history.last === step ? step.stories : 0 };
    }),
    async opened({ article, event }) {
      const read = { type: 'mark', mark: 'read', on: true } as const;
      await context.pipeline.after(() => library.write(() => applyAction(library, [article], read, event)));
      // This follows every step through a list, so the window is spared asking for everything again.
      context.changed('articles');
    },
    lastLooked: () => lastLooked(library),
    looking({ look }) {
      library.writePromptly(() => noteLook(library, look));
      return lastLooked(library);
    },
    undo: changing(history.undo),
    redo: changing(history.redo),
  };
}
