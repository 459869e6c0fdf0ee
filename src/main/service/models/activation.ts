import type { Message } from '../../../shared/messages';
import { messageOf } from '../../../shared/problem';
import { setSetting } from '../../library/db/settings';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';
import { suggestTags } from './tagging';

/** Makes a model the active one and tags the library with it. The model stands even if the tagging fails. */
export async function activateTrained(
  context: Context,
  id: string,
  control: JobControl,
): Promise<{ tagged: number; notes: Message[] }> {
  setSetting(context.library, 'activeModel', id);
  try {
    return { tagged: (await suggestTags(context, id, control)).tagged, notes: [] };
  } catch (error) {
    return { tagged: 0, notes: [{ code: 'trainedNotTagged', values: { cause: messageOf(error) } }] };
  } finally {
    context.changed();
  }
}
