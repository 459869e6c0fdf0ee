import type { ImportResult } from '../../../shared/importing';
import { messageOf } from '../../../shared/problem';
import { getSetting } from '../../library/db/settings';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';

/** Waits until new and changed articles have been through the pipeline. They stand whatever happens, so a failure is only a note. */
export async function finishArrivals(
  { library, pipeline, queries }: Context,
  control: JobControl,
  keys: number[],
): Promise<Pick<ImportResult, 'tagged' | 'notes'>> {
  if (keys.length === 0) return { tagged: 0, notes: [] };
  try {
    await pipeline.finish({ from: keys.reduce((a, b) => Math.min(a, b)) }, control);
    return { tagged: getSetting(library, 'activeModel') ? await queries.ask.countSuggested(keys) : 0, notes: [] };
  } catch (error) {
    return { tagged: 0, notes: [{ code: 'importNotTagged', values: { cause: messageOf(error) } }] };
  }
}
