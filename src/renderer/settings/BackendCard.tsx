import { useTranslation } from 'react-i18next';
import { useCall } from '../common/service';
import { translateMessage } from '../locales';

export function BackendCard() {
  const { t } = useTranslation();
  const { data: diagnosis, isPending } = useCall('doctor', {});
  return (
    <section className="card">
      <h2>{t('settings.backend')}</h2>
      {isPending && <p className="hint">{t('settings.checking')}</p>}
      {diagnosis && (
        <div className="setting">
          <span>
            <b>{t(`backends.${diagnosis.backend}`)}</b>
            <span className="hint">{diagnosis.device}</span>
          </span>
          <span className="badge accent">{t(diagnosis.gpu ? 'settings.onGpu' : 'settings.onCpu')}</span>
        </div>
      )}
      {diagnosis?.unavailable.map(({ backend, reason }) => (
        <div key={backend} className="setting">
          <span>
            <b>{t(`backends.${backend}`)}</b>
            <span className="hint">{translateMessage(reason)}</span>
          </span>
          <span className="badge">{t('settings.unavailable')}</span>
        </div>
      ))}
    </section>
  );
}
