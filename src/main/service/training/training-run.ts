// A training writes down what it was asked, so that after a crash it can go on from its checkpoint with the same articles.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Dataset } from '../../../shared/examples';
import type { BackendName, Settings } from '../../../shared/models';
import { readSnapshot, writeSnapshot } from '../../ml/snapshot';
import type { Library } from '../../library/db/library';
import { tryLock, type Lock } from '../../library/db/locks';
import { cacheFolder, cleanUpTraining, hasModel } from '../../library/models/models';

const ENDING = '.request';

export interface TrainOptions {
  kind?: string;
  from?: string;
  settings: Settings;
  seed: number;
  backend?: BackendName;
  unlessWorse?: boolean;
}

export interface TrainingRun {
  id: string;
  standInId: string;
  options: TrainOptions;
  dataset: Dataset;
  encoderFolder?: string;
  /** How often it has been started. */
  starts: number;
}

export type LockedRun = { run: TrainingRun; lock: Lock };

const lockOn = (library: Library, id: string) => tryLock(join(cacheFolder(library), `${id}.lock`));

/** The lock tells other processes that the training is alive. */
export function recordTrainingRun(library: Library, run: TrainingRun, held = lockOn(library, run.id)!): Lock {
  try {
    writeSnapshot(join(cacheFolder(library), run.id + ENDING), run);
    return held;
  } catch (error) {
    held.release();
    throw error;
  }
}

/** Takes over a training whose process has gone, if one is wanted. The others are cleared away. */
export function takeUnfinishedRun(library: Library, isWanted: (found: TrainingRun) => boolean) {
  let locked: LockedRun | undefined;
  for (const name of readdirSync(cacheFolder(library)).filter((own) => own.endsWith(ENDING))) {
    const id = name.slice(0, -ENDING.length);
    const lock = lockOn(library, id);
    if (!lock) continue;
    const run = readSnapshot<TrainingRun>(join(cacheFolder(library), name));
    if (!locked && run && !hasModel(library, id) && isWanted(run)) {
      locked = { run, lock };
    } else {
      lock.release();
      cleanUpTraining(library, id);
    }
  }
  return locked;
}
