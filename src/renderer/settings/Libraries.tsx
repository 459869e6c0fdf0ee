import { FolderOpen, FolderPlus } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Button } from '../common/Button';
import { fileName } from '../common/format';
import { api, useAction, useCall } from '../common/service';

export function useLibraries() {
  const open = useAction((recent?: string) => api.openLibrary({ recent }));
  return { open, create: useAction(() => api.createLibrary({})) };
}

export function LibraryButtons() {
  const { t } = useTranslation();
  const { open, create } = useLibraries();
  return (
    <>
      <Button icon={FolderPlus} onPress={() => create()}>
        {t('commands.newLibrary')}
      </Button>
      <Button icon={FolderOpen} onPress={() => open(undefined)}>
        {t('commands.openLibrary')}
      </Button>
    </>
  );
}

export function RecentLibraries() {
  const { t } = useTranslation();
  const { open } = useLibraries();
  const recent = useCall('libraries', {}).data?.recent ?? [];
  if (recent.length === 0) return null;
  return (
    <div className="setting">
      <b>{t('libraries.recent')}</b>
      <ul className="recent">
        {recent.map((folder) => (
          <li key={folder}>
            <button className="link" onClick={() => open(folder)}>
              {fileName(folder)}
            </button>
            <span className="hint">{folder}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
