import { join } from 'node:path';
import type { Text } from '../../../shared/examples';
import { STARTERS } from '../../../shared/models';
import { getTexts } from '../../library/triage/articles';
import { hasModel, listModels } from '../../library/models/models';
import { learnedFromSample } from '../../library/sources/sample';
import { setSetting } from '../../library/db/settings';
import { listTags } from '../../library/triage/tags';
import type { Context } from '../runtime/context';
import { installModel } from './sharing';

export const isStarter = (id: string) => STARTERS.includes(id);

/** A Chinese character says about as much as three letters. */
export function starterFor({ title, body }: Text): string {
  const text = `${title} ${body.slice(0, 500)}`;
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return STARTERS[Number(3 * count(/\p{Script=Han}/gu) > count(/[a-z]/gi))]!;
}

/** Does nothing for any other model. */
export async function installStarter(context: Context, id: string): Promise<void> {
  const { library, host } = context;
  if (isStarter(id) && host.starterFolder && !hasModel(library, id))
    await installModel(context, join(host.starterFolder, `${id}.tagwire`), 'starter', () => id);
}

/** A library with no tag and no model gets the starter for its first feed's language. */
export async function offerStarter(context: Context, keys: number[]): Promise<void> {
  const { library, host } = context;
  if (!host.starterFolder || listTags(library).length > 0 || !listModels(library).every(learnedFromSample)) return;
  const [first] = getTexts(library, keys.slice(0, 1));
  if (!first) return;
  await installStarter(context, starterFor(first));
  setSetting(library, 'activeModel', starterFor(first));
}
