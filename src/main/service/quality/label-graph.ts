import type { Cooccurrence } from '../../../shared/quality';
import { allOf } from '../../../shared/query/compose';
import { cooccurrence } from '../../library/search/tallies';
import { scoresOf, type Reading } from './scores';

export async function labelGraph(
  reading: Reading,
  { model, query, suggestions }: { model?: string; query: string; suggestions: boolean },
): Promise<Cooccurrence> {
  if (!model) return cooccurrence(reading.library, query, suggestions);
  const learned = (await scoresOf(reading, model)).heldOut()?.train;
  return cooccurrence(reading.library, allOf(query, learned ? '' : 'is:train'), false, learned);
}
