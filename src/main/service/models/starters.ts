import { join } from 'node:path';
import type { Text } from '../../../shared/examples';
import { STARTERS } from '../../../shared/models';
import { getTexts } from '../../library/triage/articles';
import { hasModel, listModels, setActiveModel } from '../../library/models/models';
import { learnedFromSample } from '../../library/sources/sample';
import { namesOfLabels } from '../../library/models/learning-model';
import { addTags } from '../../library/triage/tag-editing';
import { listTags } from '../../library/triage/tags';
import { languageOf } from '../../ml/text/language';
import type { BasicContext } from '../runtime/basic-context';
import type { Host } from '../runtime/host';
import { STARTER_DESCRIPTIONS } from './starter-descriptions';
import { installModel } from './sharing';

export const isStarter = (id: string) => STARTERS.includes(id);

const starterFor = (text: Text) => `starter-${languageOf(text)}`;

/** The model that tags a text. A starter leaves the other language to the other. */
export const modelFor = (active: string, text: Text) => (isStarter(active) ? starterFor(text) : active);

export const starterFile = ({ starterFolder }: Host, id: string) =>
  starterFolder ? join(starterFolder, `${id}.tagwire`) : undefined;

/** Does nothing for any other model. */
export async function installStarter(context: BasicContext, id: string): Promise<void> {
  const { library, host } = context;
  const file = starterFile(host, id);
  if (!isStarter(id) || !file || hasModel(library, id)) return;
  await installModel(context, file, 'starter', () => id).catch((error: unknown) => {
    // Another call or process may have got there first.
    if (!hasModel(library, id)) throw error;
  });
  // With these, the topics go on working when another model takes them over.
  const topics = namesOfLabels(library, id).map(([label, name]) => ({
    name,
    description: STARTER_DESCRIPTIONS[label] ?? '',
  }));
  library.write(() => addTags(library, topics));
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
