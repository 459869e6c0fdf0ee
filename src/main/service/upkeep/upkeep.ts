import { statSync } from 'node:fs';
import type { upkeepCalls } from '../../../shared/contract/upkeep';
import type { HandlersOf } from '../../../shared/serve';
import { databaseFile, listBackups } from '../../library/upkeep/backup-files';
import { newestArticle } from '../../library/triage/articles';
import { removeExpired, retentionDays } from '../../library/upkeep/retention';
import { setSetting } from '../../library/db/settings';
import type { Context } from '../runtime/context';

/** Under a day, so that someone who starts at the same hour gets one each morning. */
const BACKUP_EVERY_MS = 20 * 60 * 60_000;

function isBackupDue({ library }: Context): boolean {
  const last = listBackups(library.folder).find(({ reason }) => reason === 'daily');
  const madeAt = last ? Date.parse(last.createdAt) : 0;
  const changedSince = ['', '-wal'].some((ending) => {
    const { size = 0, mtimeMs = 0 } = statSync(databaseFile(library.folder) + ending, { throwIfNoEntry: false }) ?? {};
    return size > 0 && mtimeMs > madeAt;
  });
  return Math.abs(Date.now() - madeAt) > BACKUP_EVERY_MS && changedSince && newestArticle(library) > 0;
}

async function expire(context: Context, keys: number[]): Promise<number> {
  const removed = await removeExpired(context.library, keys);
  if (removed > 0) context.changed();
  return removed;
}

/** Old articles go only after a backup that holds them. */
export async function keepUp(context: Context): Promise<void> {
  const { library, queries, jobs } = context;
  // A backup must not hold half of an import.
  if (jobs.list().some(({ kind }) => kind === 'import') || !isBackupDue(context)) return;
  const days = retentionDays(library);
  const expired = days ? await queries.ask.expiredArticles(days) : [];
  await queries.ask.backUp('daily');
  await expire(context, expired);
}

export function upkeepHandlers(context: Context): HandlersOf<typeof upkeepCalls> {
  const { library, queries } = context;
  return {
    checkLibrary: () => queries.ask.checkLibrary(),
    backUp: () => queries.ask.backUp('manual').finally(() => context.changed()),
    keepUp: () => keepUp(context),
    retention: () => ({ days: retentionDays(library) }),
    countExpired: async ({ days }) => (await queries.ask.expiredArticles(days)).length,
    async setRetention({ days }) {
      const expired = days ? await queries.ask.expiredArticles(days) : [];
      if (expired.length > 0) await queries.ask.backUp('daily');
      setSetting(library, 'retentionDays', String(days ?? ''));
      context.changed();
      return { removed: await expire(context, expired) };
    },
  };
}
