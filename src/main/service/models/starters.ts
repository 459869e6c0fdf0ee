import { join } from 'node:path';
import type { Text } from '../../../shared/examples';
import { STARTERS } from '../../../shared/models';
import { getTexts } from '../../library/triage/articles';
import { hasModel, listModels, setActiveModel } from '../../library/models/models';
import { learnedFromSample } from '../../library/sources/sample';
import { listTags } from '../../library/triage/tags';
import type { BasicContext } from '../runtime/basic-context';
import { installModel } from './sharing';

export const isStarter = (id: string) => STARTERS.includes(id);

/** A Chinese character says about as much as three letters. */
function starterFor({ title, body }: Text): string {
  const text = `${title} ${body.slice(0, 500)}`;
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return STARTERS[Number(3 * count(/\p{Script=Han}/gu) > count(/[a-z]/gi))]!;
}

/** The model that tags a text. A starter leaves the other language to the other. */
export const modelFor = (active: string, text: Text) => (isStarter(active) ? starterFor(text) : active);

/** Does nothing for any other model. */
export async function installStarter(context: BasicContext, id: string): Promise<void> {
  const { library, host } = context;
  if (!isStarter(id) || !host.starterFolder || hasModel(library, id)) return;
  await installModel(context, join(host.starterFolder, `${id}.tagwire`), 'starter', () => id).catch(
    (error: unknown) => {
      // Another call or process may have got there first.
      if (!hasModel(library, id)) throw error;
    },
  );
  context.changed();
}

/** A library with no tag and no model gets the starter for its first feed's language. */
export async function offerStarter(context: BasicContext, keys: number[]): Promise<void> {
  const { library, host } = context;
  if (!host.starterFolder || listTags(library).length > 0 || !listModels(library).every(learnedFromSample)) return;
  const [first] = getTexts(library, keys.slice(0, 1));
  if (!first) return;
  await installStarter(context, starterFor(first));
  setActiveModel(library, starterFor(first), []);
  context.changed();
}
