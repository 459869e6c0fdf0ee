import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Message } from '../../../shared/messages';
import type { TagResult } from '../../../shared/models';
import { Problem, messageOf } from '../../../shared/problem';
import { unreadable } from '../../ingest/bytes';
import { hasModel, modelFiles, setActiveModel } from '../../library/models/models';
import { noteTrained, pinModel } from '../learning/status';
import { asPause } from '../pipeline/as-pause';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';
import { installModel } from './sharing';
import { installStarter } from './starters';
import { locateModel } from './tag-mapping';

/** Waits until the library has been tagged, and returns how many articles show a suggestion. */
async function finishTagging(context: Context, control: JobControl): Promise<number> {
  context.changed();
  await context.pipeline.finish({ sweeps: ['suggestions'] }, control);
  return context.queries.ask.countSuggested();
}

/** Makes a model of the library the active one. It stays so after a cancel, which only pauses the tagging. */
export async function activate(context: Context, model: string, isChosen = true): Promise<TagResult> {
  const { library, engine, jobs, queries } = context;
  await installStarter(context, model);
  if (!hasModel(library, model)) throw new Problem('unknownModel', { model });
  // Only a model that loads becomes the active one.
  const labels = await engine.models.labels(modelFiles(library, model).model);
  library.write(() => {
    setActiveModel(
      library,
      model,
      labels.map(({ name }) => name),
    );
    if (isChosen) pinModel(library, model);
  });
  const tagged = await jobs
    .queue({ kind: 'tag', phase: 'tagging' }, (control) => finishTagging(context, control))
    .catch(asPause);
  return { model, articles: await queries.ask.countUnsettled(model), tagged };
}

/** The same for an id, a model file, or the model that is active already. A file is added to the library only once. */
export async function activateAny(context: Context, given?: string): Promise<TagResult> {
  const { library } = context;
  const { id, files } = locateModel(library, given);
  if (hasModel(library, id)) return activate(context, id, given !== undefined);
  const bytes = await readFile(files.model).catch((error: unknown) => Promise.reject(unreadable(files.model, error)));
  const own = `imported-${hash('sha256', bytes).slice(0, 8)}`;
  if (!hasModel(library, own)) await installModel(context, files.model, 'imported', () => own);
  return activate(context, own);
}

/** For a model that has just been trained, which stands even if the tagging fails. */
export async function activateTrained(
  context: Context,
  id: string,
  control: JobControl,
): Promise<{ tagged: number; notes: Message[] }> {
  try {
    context.library.write(() => {
      setActiveModel(context.library, id, []);
      noteTrained(context.library, id);
    });
    return { tagged: await finishTagging(context, control), notes: [] };
  } catch (error) {
    return { tagged: 0, notes: [{ code: 'trainedNotTagged', values: { cause: messageOf(error) } }] };
  }
}
