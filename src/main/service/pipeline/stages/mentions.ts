import { mentionFinder, type CompanyNames } from '../../../../shared/companies';
import { listCompanies, mayMention, mentionsOf, replaceMentions } from '../../../library/insights/companies';
import { getTexts } from '../../../library/triage/articles';
import type { Stage } from '../stage';

/** Which of the watchlist's companies an article names. A sweep's scope is what a company is or was called. */
export const mentions: Stage<{ key: number; companies: number[] }> = {
  batchSize: 5000,

  compute({ library }, keys, scopes) {
    const changed = scopes?.map((scope) => JSON.parse(scope) as CompanyNames);
    const texts = getTexts(
      library,
      changed ? mayMention(library, changed, Math.min(...keys), Math.max(...keys)) : keys,
    );
    if (texts.length === 0) return [];
    const find = mentionFinder(listCompanies(library));
    return texts.flatMap(({ key, title, body }) => {
      // Apart, since no name runs on from the headline into the body.
      const found = new Set([...find(title), ...find(body)].map(({ company }) => company));
      const stored = mentionsOf(library, key);
      return stored.length === found.size && stored.every((id) => found.has(id)) ? [] : { key, companies: [...found] };
    });
  },

  write: ({ library }, { key, companies }) => replaceMentions(library, key, companies),
};
