import { ClipboardPaste, Ellipsis, Eye, FileUp, FolderOpen, Landmark, Plus, RefreshCw, X } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { availableCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { CardHeader } from '../common/CardHeader';
import { Check } from '../common/fields';
import { fileName } from '../common/format';
import { MenuButton } from '../common/MenuButton';
import { notify } from '../common/notices';
import { api, setPreferences, useAction, useCall, useJob } from '../common/service';
import { translateMessage } from '../locales';
import { CatalogueDialog } from './CatalogueDialog';
import { FeedTable } from './FeedTable';
import { useImport } from './ImportProvider';
import { ContactDialog, ProxyDialog } from './NetworkDialog';
import { RememberedTables } from './RememberedTables';
import { useRefresh } from './use-refresh';

const DIALOGS = { catalogue: CatalogueDialog, proxy: ProxyDialog, contact: ContactDialog };

function Feeds() {
  const { t } = useTranslation();
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const OpenDialog = dialog && DIALOGS[dialog];
  const feeds = useCall('feeds', {}).data ?? [];
  const tray = useCall('preferences', {}).data?.tray ?? false;
  const refresh = useRefresh();
  const refreshing = useJob('refresh') !== undefined;
  const setTray = useAction((on: boolean) => setPreferences({ tray: on }));
  const importOpml = useAction(async () => {
    for (const file of await api.chooseFiles({ kind: 'opml' })) {
      const { added, skipped } = await api.importOpml({ file });
      notify('success', t('feeds.imported', { count: added }));
      if (skipped.length > 0)
        notify('error', skipped.map(({ where, reason }) => `${where}: ${translateMessage(reason)}`).join(' '));
    }
  });
  const exportOpml = useAction(async () => {
    const file = await api.chooseExportFile({ format: 'opml', name: 'Tagwire' });
    if (file) notify('success', t('export.written', await api.exportOpml({ file })));
  });
  return (
    <section className="card">
      <header>
        <h2>{t('feeds.title')}</h2>
        {feeds.length > 0 && (
          <Button icon={RefreshCw} isDisabled={refreshing} onPress={() => refresh(undefined)}>
            {t('commands.refresh')}
          </Button>
        )}
        <Button icon={Landmark} onPress={() => setDialog('catalogue')}>
          {t('catalogue.title')}
        </Button>
        <Button variant="primary" icon={Plus} onPress={() => availableCommands().get('addFeed')?.()}>
          {t('commands.addFeed')}
        </Button>
        <MenuButton
          variant="quiet"
          icon={Ellipsis}
          aria-label={t('more')}
          items={[
            [t('feeds.importOpml'), () => importOpml()],
            [t('feeds.exportOpml'), () => exportOpml()],
            [t('network.signIn'), () => setDialog('proxy')],
            [t('network.contact'), () => setDialog('contact')],
          ]}
        />
      </header>
      {feeds.length > 0 ? <FeedTable feeds={feeds} /> : <p className="hint">{t('feeds.none')}</p>}
      {feeds.length > 0 && (
        <Check label={t('feeds.tray')} checked={tray} onChange={({ target }) => setTray(target.checked)} />
      )}
      {OpenDialog && <OpenDialog onClose={() => setDialog(undefined)} />}
    </section>
  );
}

function WatchedFolders() {
  const { t } = useTranslation();
  const folders = useCall('watchedFolders', {}).data ?? [];
  const watch = useAction(async () => {
    for (const file of await api.chooseFiles({ kind: 'folder' })) await api.watchFolder({ file });
  });
  const unwatch = useAction((folder: string) => api.unwatchFolder({ folder }));
  return (
    <section className="card">
      <CardHeader title={t('watched.title')} hint={t('watched.hint')}>
        <Button icon={Eye} onPress={() => watch()}>
          {t('watched.add')}
        </Button>
      </CardHeader>
      {folders.map(({ path, files, error, faults }) => (
        <div key={path} className="watched">
          <div>
            <code>{path}</code> <span className="hint">{t('watched.files', { count: files })}</span>
            {error && <p className="error">{translateMessage(error)}</p>}
            {faults.map((fault) => (
              <p key={fault.path} className="error">
                {translateMessage(fault.error).replace(fault.path, fileName(fault.path))}
              </p>
            ))}
          </div>
          <Button variant="quiet" icon={X} aria-label={t('watched.remove', { path })} onPress={() => unwatch(path)} />
        </div>
      ))}
    </section>
  );
}

export function SourcesView() {
  const { t } = useTranslation();
  const start = useImport();
  return (
    <div className="page">
      <h1>{t('views.sources')}</h1>
      <section className="card drop-zone">
        <div>
          <h2>{t('import.drop')}</h2>
          <p className="hint">{t('import.kinds')}</p>
        </div>
        <div className="actions">
          <Button icon={FileUp} onPress={() => start('articles')}>
            {t('import.files')}
          </Button>
          <Button icon={FolderOpen} onPress={() => start('folder')}>
            {t('import.folder')}
          </Button>
          <Button icon={ClipboardPaste} onPress={() => start('paste')}>
            {t('import.paste')}
          </Button>
        </div>
      </section>
      <Feeds />
      <WatchedFolders />
      <RememberedTables />
    </div>
  );
}
