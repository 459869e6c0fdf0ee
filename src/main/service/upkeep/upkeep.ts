import { statSync } from 'node:fs';
import type { upkeepCalls } from '../../../shared/contract/upkeep';
import { Problem } from '../../../shared/problem';
import type { HandlersOf } from '../../../shared/serve';
import { removeUnneededModelFiles } from '../../library/upkeep/backed-up-models';
import { databaseFile, listBackups } from '../../library/upkeep/backup-files';
import { newestArticle } from '../../library/triage/articles';
import { removeExpired, retentionDays } from '../../library/upkeep/retention';
import { BUSY_TIMEOUT_MS } from '../../library/db/library';
import { setSetting } from '../../library/db/settings';
import type { Context } from '../runtime/context';
import { backUpBetweenImports } from './backing-up';

/** Under a day, so that someone who starts at the same hour gets one each morning. */
const BACKUP_EVERY_MS = 20 * 60 * 60_000;
/** How long a backup waits for imports to end. The daily one waits only for short ones, such as a feed's. */
const WAIT_MS = { daily: 3000, asked: BUSY_TIMEOUT_MS };

function isBackupDue({ library }: Context): boolean {
  const last = listBackups(library.folder).find(({ reason }) => reason === 'daily');
  const madeAt = last ? Date.parse(last.createdAt) : 0;
  // The clock was wrong then or is wrong now, so nothing tells how old that backup is.
  if (madeAt > Date.now()) return true;
  const changedSince = ['', '-wal'].some((ending) => {
    const { size = 0, mtimeMs = 0 } = statSync(databaseFile(library.folder) + ending, { throwIfNoEntry: false }) ?? {};
    return size > 0 && mtimeMs > madeAt;
  });
  return Date.now() - madeAt > BACKUP_EVERY_MS && changedSince && newestArticle(library) > 0;
}

async function expire(context: Context, keys: number[]): Promise<number> {
  const removed = await removeExpired(context.library, keys);
  if (removed > 0) context.changed();
  return removed;
}

/** Old articles go only after a backup that holds them. Returns false if an import has put that off. */
export async function keepUp(context: Context): Promise<boolean> {
  const { library, queries, jobs } = context;
  // A backup may have been deleted by hand.
  removeUnneededModelFiles(library);
  if (!isBackupDue(context)) return true;
  if (jobs.list().some(({ kind }) => kind === 'import')) return false;
  const days = retentionDays(library);
  const expired = days ? await queries.ask.expiredArticles(days) : [];
  if (!(await backUpBetweenImports(context, 'daily', WAIT_MS.daily))) return false;
  await expire(context, expired);
  return true;
}

export function upkeepHandlers(context: Context): HandlersOf<typeof upkeepCalls> {
  const { library, queries } = context;
  return {
    checkLibrary: () => queries.ask.checkLibrary({ withModels: true }),
    async backUp() {
      const backup = await backUpBetweenImports(context, 'manual', WAIT_MS.asked).finally(() => context.changed());
      if (!backup) throw new Problem('importRunning');
      return backup;
    },
    async keepUp() {
      await keepUp(context);
    },
    retention: () => ({ days: retentionDays(library) }),
    countExpired: async ({ days }) => (await queries.ask.expiredArticles(days)).length,
    async setRetention({ days }) {
      const expired = days ? await queries.ask.expiredArticles(days) : [];
      const backup = expired.length > 0 && (await backUpBetweenImports(context, 'daily', WAIT_MS.asked));
      setSetting(library, 'retentionDays', String(days ?? ''));
      context.changed();
      // With no backup yet, they go after the next daily one.
      return { removed: backup ? await expire(context, expired) : 0 };
    },
  };
}
