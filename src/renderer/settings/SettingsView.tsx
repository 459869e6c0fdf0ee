import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { Check, Select, zoneOptions } from '../common/fields';
import { api, setPreferences, useAction, useCall } from '../common/service';
import { BackendCard } from './BackendCard';
import { EncoderCard } from './EncoderCard';
import { LibraryCards } from './LibraryCards';
import { useLanguage } from './use-language';
import './settings.css';

export function SettingsView({ overview: { folder, timeZone } }: { overview: Overview }) {
  const { t } = useTranslation();
  const preferences = useCall('preferences', {}).data;
  const prefer = useAction(setPreferences);
  const setZone = useAction((zone: string) => api.setTimeZone({ zone }));
  const language = useLanguage();
  return (
    <div className="page">
      <h1>{t('views.settings')}</h1>
      <section className="card">
        <label className="setting">
          <b>{t('settings.language')}</b>
          <Select {...language} />
        </label>
        <label className="setting">
          <b>{t('settings.theme')}</b>
          <Select
            options={(['system', 'light', 'dark'] as const).map((theme) => [theme, t(`themes.${theme}`)])}
            value={preferences?.theme ?? 'system'}
            onChange={(theme) => prefer({ theme })}
          />
        </label>
        <label className="setting">
          <span>
            <b>{t('settings.timeZone')}</b>
            <span className="hint">{t('settings.timeZoneHint')}</span>
          </span>
          <Select options={zoneOptions(timeZone)} value={timeZone} onChange={(zone) => setZone(zone)} />
        </label>
        <div className="setting">
          <Check
            label={t('feeds.tray')}
            checked={preferences?.tray ?? false}
            onChange={({ target }) => prefer({ tray: target.checked })}
          />
        </div>
      </section>
      <LibraryCards folder={folder} />
      <EncoderCard />
      <BackendCard />
    </div>
  );
}
