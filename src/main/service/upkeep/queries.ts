import type { Backup } from '../../../shared/upkeep';
import { requireSound } from '../../library/db/damage';
import type { Library } from '../../library/db/library';
import { writeBackup } from '../../library/upkeep/backup-files';
import { expiredArticles } from '../../library/upkeep/retention';
import { requireSoundModels } from './check-models';

/** These run on a query thread. */
export const upkeepQueries = (library: Library) => ({
  checkLibrary({ withModels }: { withModels: boolean }) {
    requireSound(library.db, library.folder);
    if (withModels) requireSoundModels(library);
  },
  checkpoint: () => library.checkpoint(),
  backUp: (reason: Backup['reason']) => writeBackup(library.db, library.folder, reason),
  expiredArticles: expiredArticles.bind(null, library),
});
