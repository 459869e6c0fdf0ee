import type { Cooccurrence } from '../../../shared/quality';
import { allOf } from '../../../shared/query/compose';
import { cooccurrence } from '../../library/search/tallies';
import type { QueryContext } from '../runtime/query-context';
import { scoresOf } from './scores';

export async function labelGraph(
  context: QueryContext,
  { model, query, suggestions }: { model?: string; query: string; suggestions: boolean },
): Promise<Cooccurrence> {
  if (!model) return cooccurrence(context.library, query, suggestions);
  const learned = (await scoresOf(context, model)).heldOut()?.train;
  return cooccurrence(context.library, allOf(query, learned ? '' : 'is:train'), false, learned);
}
