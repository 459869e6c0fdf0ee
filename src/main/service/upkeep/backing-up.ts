import { setTimeout } from 'node:timers/promises';
import { Problem, messageOf } from '../../../shared/problem';
import type { Backup } from '../../../shared/upkeep';
import { forgetDeadImports } from '../../library/sources/import/running-imports';
import { removeUnneededModelFiles } from '../../library/upkeep/backed-up-models';
import { hasRunningImport } from '../../library/upkeep/backup-files';
import type { Context } from '../runtime/context';

const POLL_MS = 20;

/** Makes a backup at a moment when no process is importing. Undefined if no such moment comes within `waitMs`. */
export async function backUpBetweenImports(
  { library, queries }: Context,
  reason: Backup['reason'],
  waitMs: number,
): Promise<Backup | undefined> {
  let isChecked = false;
  // Only the waiting counts, since a large library is slow to check and to copy.
  for (let waited = 0; waited <= waitMs; waited += POLL_MS, await setTimeout(POLL_MS)) {
    if (!library.db.open) throw new Problem('cancelled');
    forgetDeadImports(library);
    if (hasRunningImport(library.db)) continue;
    if (!isChecked) {
      // A damaged library must not push its sound backups out. The check takes a while, so imports are looked for again.
      await queries.ask.checkLibrary({ withModels: false });
      isChecked = true;
      continue;
    }
    try {
      const backup = await queries.ask.backUp(reason);
      removeUnneededModelFiles(library);
      return backup;
    } catch (error) {
      if (messageOf(error).code !== 'importRunning') throw error;
    }
  }
  return undefined;
}
