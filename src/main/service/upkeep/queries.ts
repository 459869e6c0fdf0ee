import type { Backup } from '../../../shared/upkeep';
import { requireSound } from '../../library/db/damage';
import type { Library } from '../../library/db/library';
import { writeBackup } from '../../library/upkeep/backup-files';
import { expiredArticles } from '../../library/upkeep/retention';

/** These run on a query thread. */
export const upkeepQueries = (library: Library) => ({
  checkLibrary: () => requireSound(library.db, library.folder),
  backUp(reason: Backup['reason']) {
    // A damaged library must not push its sound backups out.
    requireSound(library.db, library.folder);
    return writeBackup(library.db, library.folder, reason);
  },
  expiredArticles: expiredArticles.bind(null, library),
});
