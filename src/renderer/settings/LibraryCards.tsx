import { useMutation } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import { Button } from '../common/Button';
import { CardHeader } from '../common/CardHeader';
import { api } from '../common/service';
import { BackupTable } from './Backups';
import { LibraryButtons, RecentLibraries } from './Libraries';
import { Retention } from './Retention';

export function LibraryCards({ folder }: { folder: string }) {
  const { t } = useTranslation();
  const backUp = useMutation({ mutationFn: () => api.backUp({}) });
  return (
    <>
      <section className="card">
        <header>
          <h2>{t('settings.library')}</h2>
          <LibraryButtons />
        </header>
        <div className="setting">
          <span>
            <b>{t('libraries.folder')}</b>
            <span className="hint">{t('settings.libraryHint')}</span>
          </span>
          <code>{folder}</code>
        </div>
        <Retention />
        <RecentLibraries />
      </section>
      <section className="card">
        <CardHeader title={t('backups.title')} hint={t('backups.hint')}>
          <Button isDisabled={backUp.isPending} onPress={() => backUp.mutate()}>
            {t(backUp.isPending ? 'working' : 'backups.now')}
          </Button>
        </CardHeader>
        <BackupTable />
      </section>
    </>
  );
}
