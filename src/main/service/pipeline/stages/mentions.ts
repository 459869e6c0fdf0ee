import type { CompanyNames } from '../../../../shared/companies';
import { watchlistOf } from '../../../library/insights/companies';
import { dismissedMentions, mayMention, replaceMentions, storedMentions } from '../../../library/insights/mentions';
import { getTexts } from '../../../library/triage/articles';
import type { Stage } from '../stage';

/** For more companies than this, reading every article is quicker than asking the index. */
const MOST_LOOKED_UP = 20;

/** Which of the watchlist's companies an article names. A sweep's scope is what a company is or was called, or empty for all. */
export const mentions: Stage<{ key: number; companies: number[] }> = {
  batchSize: 5000,

  compute({ library }, keys, scopes) {
    const changed =
      scopes?.every(Boolean) && scopes.length <= MOST_LOOKED_UP && scopes.map((own) => JSON.parse(own) as CompanyNames);
    const due = changed ? mayMention(library, changed, [Math.min(...keys), Math.max(...keys)]) : keys;
    if (due.length === 0) return [];
    const [watchlist, stored, dismissed] = [
      watchlistOf(library),
      storedMentions(library, due),
      dismissedMentions(library, due),
    ];
    return getTexts(library, due).flatMap(({ key, ...text }) => {
      const found = new Set(watchlist.mentionsIn(text).map(({ company }) => company.id));
      for (const id of dismissed.get(key) ?? []) found.delete(id);
      const before = stored.get(key) ?? [];
      return before.length === found.size && before.every((id) => found.has(id)) ? [] : { key, companies: [...found] };
    });
  },

  write: ({ library }, { key, companies }) => replaceMentions(library, key, companies),
};
