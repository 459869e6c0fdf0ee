import { useTranslation } from 'react-i18next';
import { DAILY_VIEWS } from '../../shared/bridge';
import { Button } from '../common/Button';
import { Dialog } from '../common/Dialog';
import { KEYS, keysOf, labelOf, type CommandName } from './registry';
import './shortcuts.css';

export function Shortcuts({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const row = (label: string, keys: string[]) => (
    <div key={label}>
      <dt>{label}</dt>
      <dd>
        {keys.slice(0, 2).map((key) => (
          <kbd key={key}>{key}</kbd>
        ))}
      </dd>
    </div>
  );
  return (
    <Dialog
      title={t('commands.shortcuts')}
      size="wide"
      onClose={onClose}
      actions={<Button onPress={onClose}>{t('close')}</Button>}
    >
      <div className="shortcuts">
        {Object.entries(KEYS).map(([group, commands]) => (
          <section key={group}>
            <h3>{t(`keyGroups.${group as keyof typeof KEYS}`)}</h3>
            <dl>
              {(Object.keys(commands) as CommandName[])
                .filter((name) => keysOf(name).length > 0)
                .map((name) => row(labelOf(name), keysOf(name)))}
              {group === 'general' && row(t('views.all'), [`${keysOf(DAILY_VIEWS[0])[0]}…${DAILY_VIEWS.length}`])}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
