import { Cell } from '../../../shared/examples';
import type { Suspect } from '../../../shared/triage';
import { measure } from '../../ml/metrics/measure';
import { rechecked } from '../../library/quality/feedback';
import { getSetting } from '../../library/db/settings';
import type { QueryContext } from '../runtime/query-context';
import { scoresOf, baselineScores } from './scores';

const MOST_SUSPECTS = 100;
/** In logits. */
const DISAGREES_BY = 1;
/** A model that seldom gets a tag right has no standing to doubt it. */
const LEAST_F1 = 0.5;

/** Never among the test articles, since correcting those by a model's advice would flatter it. */
export async function suspects(context: QueryContext, only?: string): Promise<Suspect[] | null> {
  const id = getSetting(context.library, 'activeModel');
  if (!id) return null;
  // The linear model has scored every training article out of fold, and a network only its validation articles.
  const { mapping, outOfFold } = (await baselineScores(context, id)) ?? (await scoresOf(context, id));
  const rows = outOfFold();
  if (!rows) return null;
  const { labels } = measure(
    mapping.tags,
    rows,
    rows.map(({ margins }) => margins),
  );
  const settled = rechecked(context.library);

  const found = labels.flatMap(({ name, f1 }, tag) => {
    if ((only ?? name) !== name || f1 === null || f1 < LEAST_F1) return [];
    return rows.flatMap(({ key, cells, margins }) => {
      const against = cells[tag] === Cell.positive ? -margins[tag]! : cells[tag] === Cell.negative ? margins[tag]! : 0;
      if (against < DISAGREES_BY || settled.has(`${key} ${name}`)) return [];
      return {
        key,
        tag: name,
        kind: cells[tag] === Cell.positive ? ('wrong' as const) : ('missing' as const),
        weight: against * f1,
      };
    });
  });
  return found
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_SUSPECTS)
    .map(({ weight: _, ...suspect }) => suspect);
}
