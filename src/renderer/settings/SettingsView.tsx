import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { api, useAction } from '../common/service';
import { LANGUAGES, chooseLanguage, currentLanguage, type Language } from '../locales';
import { BackendCard } from './BackendCard';
import './settings.css';

export function SettingsView({ overview: { folder, timeZone } }: { overview: Overview }) {
  const { t } = useTranslation();
  const setZone = useAction((zone: string) => api.setTimeZone({ zone }));
  const zones = new Set([timeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')]);
  return (
    <div className="page">
      <h1>{t('views.settings')}</h1>
      <section className="card">
        <label className="setting">
          <b>{t('settings.language')}</b>
          <select value={currentLanguage()} onChange={({ target }) => void chooseLanguage(target.value as Language)}>
            {Object.entries(LANGUAGES).map(([code, name]) => (
              <option key={code} value={code}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <label className="setting">
          <span>
            <b>{t('settings.timeZone')}</b>
            <span className="hint">{t('settings.timeZoneHint')}</span>
          </span>
          <select value={timeZone} onChange={({ target }) => setZone(target.value)}>
            {[...zones].map((zone) => (
              <option key={zone}>{zone}</option>
            ))}
          </select>
        </label>
        <div className="setting">
          <span>
            <b>{t('settings.library')}</b>
            <span className="hint">{t('settings.libraryHint')}</span>
          </span>
          <code>{folder}</code>
        </div>
      </section>
      <BackendCard />
    </div>
  );
}
