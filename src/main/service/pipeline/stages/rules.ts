import { changeMatch, changedMatches, type MatchChange } from '../../../library/triage/rules';
import type { Stage } from '../stage';

/** Which rules an article matches. A sweep's scope is the id of the tag whose rules have changed. */
export const rules: Stage<MatchChange> = {
  batchSize: 5000,
  compute: ({ library }, keys, scopes) => library.read(() => changedMatches(library, keys, scopes?.map(Number))),
  write: ({ library }, change) => changeMatch(library, change),
};
