import { changeMark, changedMarks, type MarkChange } from '../../../library/triage/rule-marks';
import { changeMatch, changedMatches, type MatchChange } from '../../../library/triage/rules';
import type { Stage } from '../stage';

/** Which rules an article matches. A sweep's scope is the mark, or the id of the tag, whose rules have changed. */
export const rules: Stage<MatchChange | MarkChange> = {
  batchSize: 5000,
  compute: ({ library }, keys, scopes) =>
    library.read(() => [
      ...changedMatches(library, keys, scopes?.map(Number).filter(Boolean)),
      ...changedMarks(library, keys, scopes),
    ]),
  write: ({ library }, change) => ('mark' in change ? changeMark(library, change) : changeMatch(library, change)),
};
