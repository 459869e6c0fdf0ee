import { useTranslation } from 'react-i18next';
import type { Message } from '../../shared/messages';
import { Button } from '../common/Button';
import { translateMessage } from '../locales';
import { BackupTable } from '../settings/Backups';
import { LibraryButtons, RecentLibraries } from '../settings/Libraries';
import { Notices } from './Notices';

/** Says why, and offers the ways on: a backup, or another library. */
export function CannotOpen({ cause }: { cause: Message }) {
  const { t } = useTranslation();
  return (
    <main className="page">
      <h1>{t('cannotOpen')}</h1>
      <section className="card">
        <p role="alert">{translateMessage(cause)}</p>
        {cause.code === 'libraryDamaged' && <BackupTable />}
        <div className="actions-row">
          <Button onPress={() => location.reload()}>{t('tryAgain')}</Button>
          <LibraryButtons />
        </div>
        <RecentLibraries />
      </section>
      <Notices />
    </main>
  );
}
