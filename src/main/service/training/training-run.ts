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

export interface Undertaking {
  id: string;
  standInId: string;
  options: TrainOptions;
  dataset: Dataset;
  encoderFolder?: string;
  /** How often it has been started. */
  starts: number;
}

export type Claimed = { undertaking: Undertaking; lock: Lock };

const lockOn = (library: Library, id: string) => tryLock(join(cacheFolder(library), `${id}.lock`));

/** The lock tells other processes that the training is alive. */
export function undertake(library: Library, undertaking: Undertaking, held = lockOn(library, undertaking.id)!): Lock {
  try {
    writeSnapshot(join(cacheFolder(library), undertaking.id + ENDING), undertaking);
    return held;
  } catch (error) {
    held.release();
    throw error;
  }
}

/** Takes over a training whose process has gone, if one is wanted. The others are cleared away. */
export function claimUnfinished(library: Library, isWanted: (found: Undertaking) => boolean) {
  let claimed: Claimed | undefined;
  for (const name of readdirSync(cacheFolder(library)).filter((own) => own.endsWith(ENDING))) {
    const id = name.slice(0, -ENDING.length);
    const lock = lockOn(library, id);
    if (!lock) continue;
    const undertaking = readSnapshot<Undertaking>(join(cacheFolder(library), name));
    if (!claimed && undertaking && !hasModel(library, id) && isWanted(undertaking)) {
      claimed = { undertaking, lock };
    } else {
      lock.release();
      cleanUpTraining(library, id);
    }
  }
  return claimed;
}
