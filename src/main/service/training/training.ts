// Starts a training, or takes up one that was broken off.
import { renameSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Message } from '../../../shared/messages';
import { Problem, messageOf } from '../../../shared/problem';
import { whenFree } from '../../../shared/when-free';
import { DEFAULT_KIND, kindEntry, learnsFromNames } from '../../engine';
import { explainFault } from '../../library/db/damage';
import { articlesFile, newModelId } from '../../library/models/models';
import { encoderFor, rememberEncoder } from '../models/encoders';
import { installStarter } from '../models/starters';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';
import { openParent, type Parent } from './parent';
import { trainModel } from './train-model';
import { gatherData } from './training-data';
import {
  beginRun,
  endRun,
  holdRun,
  saveRun,
  takeUnfinishedRun,
  type LockedRun,
  type TrainOptions,
  type TrainingRun,
  type UnpreparedRun,
} from './training-run';

/** A training that keeps bringing the service down is given up. A quit is no crash. */
const MOST_CRASHES = 5;

async function prepare(
  context: Context,
  run: UnpreparedRun,
  control: JobControl,
  parent?: Parent,
): Promise<TrainingRun> {
  const { kind, settings } = run.options;
  const state = await context.queries.ask.lessonState();
  const fromNames = learnsFromNames(kind!, { ...parent?.settings, ...settings });
  const outline = await gatherData(context, articlesFile(context.library, run.id), { kept: parent?.tags, fromNames });
  const encoderFolder = parent ? undefined : await encoderFor(context, kind!, settings, control);
  rememberEncoder(context, settings);
  control.signal.throwIfAborted();
  return { ...run, outline, encoderFolder, state };
}

const givenUp = (cause: Message): Message => ({ code: 'trainingGivenUp', values: { cause } });

/** The same request on the same articles goes on from where a crash left it. Any other takes its place. */
export function train(context: Context, given: TrainOptions) {
  const { library, jobs } = context;
  return jobs.run({ kind: 'train', phase: 'preparing' }, async (control) => {
    if (given.from) await installStarter(context, given.from);
    const parent = given.from === undefined ? undefined : openParent(library, given.from);
    const kind = given.kind ?? parent?.kind ?? DEFAULT_KIND;
    // The kind becomes part of a file's name, so it is checked first.
    kindEntry(kind);
    if (parent && parent.kind !== kind) throw new Problem('kindFixedByParent', { kind: parent.kind });
    if (parent && given.settings.encoder !== undefined) throw new Problem('sizesFixedByParent');
    const own = beginRun(library, {
      id: newModelId(kind),
      quickId: newModelId(kind),
      options: { ...given, kind },
    });

    return holdRun(library, own, control.signal, async () => {
      const run = await prepare(context, own.run, control, parent);
      const isSame = (found: UnpreparedRun) =>
        isDeepStrictEqual([found.options, found.encoderFolder], [run.options, run.encoderFolder]) &&
        (!found.outline || found.outline.fingerprint === run.outline.fingerprint);
      const { taken, lost } = takeUnfinishedRun(library, (found) =>
        isSame(found.run) ? undefined : { code: 'trainingReplaced' },
      );
      const notes = lost.map(givenUp);
      for (const message of notes) context.announce({ type: 'notice', message });
      // The command line shows a job's notes, and no notices.
      const noting: JobControl = {
        ...control,
        report: (progress) => control.report({ ...progress, notes: [...notes, ...(progress.notes ?? [])] }),
      };
      noting.report({ phase: 'preparing' });

      if (!taken) return trainModel(context, saveRun(library, run), own, noting, parent);
      return holdRun(library, taken, control.signal, () => {
        // Its checkpoint fits only the untagged articles that it began with.
        if (!taken.run.outline)
          whenFree(() => renameSync(articlesFile(library, run.id), articlesFile(library, taken.run.id)));
        endRun(library, own);
        return trainModel(context, saveRun(library, { ...run, ...taken.run }), taken, noting, parent);
      });
    });
  });
}

/** Goes on with a training that a crash or a quit broke off, if there is one, and tells of any that is given up. */
export async function resumeTraining(context: Context) {
  const { library, jobs } = context;
  const { taken, lost } = takeUnfinishedRun(library, ({ crashes }) =>
    crashes < MOST_CRASHES ? undefined : { code: 'trainingKeptCrashing', values: { times: crashes } },
  );
  for (const cause of lost) context.announce({ type: 'notice', message: givenUp(cause) });
  if (!taken) return undefined;

  async function resume(locked: LockedRun, control: JobControl) {
    const { options, outline } = locked.run;
    const parent = options.from === undefined ? undefined : openParent(library, options.from);
    const run = outline
      ? { ...locked.run, outline }
      : saveRun(library, await prepare(context, locked.run, control, parent));
    return trainModel(context, run, locked, control, parent);
  }
  try {
    return await jobs.run({ kind: 'train', phase: 'preparing' }, (control) =>
      holdRun(library, taken, control.signal, () => resume(taken, control)).catch((error: unknown) => {
        if (control.signal.aborted) throw error;
        const { code, values } = givenUp(messageOf(explainFault(library.folder, error)));
        throw new Problem(code, values);
      }),
    );
  } finally {
    taken.lock.release();
    context.changed();
  }
}
