import { useMutation } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import { Button } from '../common/Button';
import { CardHeader } from '../common/CardHeader';
import { count } from '../common/format';
import { api, queryClient, useCall } from '../common/service';
import { translateMessage } from '../locales';

export function BackendCard() {
  const { t } = useTranslation();
  const { data: diagnosis, isPending } = useCall('doctor', {});
  const timeAgain = useMutation({
    mutationFn: () => api.doctor({ again: true }),
    onSuccess: (fresh) => queryClient.setQueryData(['doctor', {}], fresh),
  });
  const isTiming = isPending || timeAgain.isPending;
  return (
    <section className="card">
      <CardHeader title={t('settings.backend')} hint={t('settings.backendHint')}>
        <Button isDisabled={isTiming} onPress={() => timeAgain.mutate()}>
          {t(isTiming ? 'settings.checking' : 'settings.timeAgain')}
        </Button>
      </CardHeader>
      {diagnosis?.timings.map(({ backend, device, gpu, articlesPerSecond }) => (
        <div key={backend} className="setting">
          <span>
            <b>{t(`backends.${backend}`)}</b>
            <span className="hint">{device}</span>
          </span>
          <span className="backend-speed">
            {backend === diagnosis.backend && (
              <span className="badge accent">{t(gpu ? 'settings.onGpu' : 'settings.onCpu')}</span>
            )}
            {t('settings.speed', { speed: count(articlesPerSecond) })}
          </span>
        </div>
      ))}
      {diagnosis?.unavailable.map(({ backend, reason }) => (
        <div key={backend} className="setting">
          <span>
            <b>{t(`backends.${backend}`)}</b>
            <span className="hint">{translateMessage(reason)}</span>
          </span>
          <span className="badge">{t('settings.unavailable')}</span>
        </div>
      ))}
      {diagnosis?.timings.some(({ busy }) => busy) && <p className="hint">{t('settings.timedWhileBusy')}</p>}
    </section>
  );
}
