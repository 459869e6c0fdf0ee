import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Select } from '../common/fields';
import { FormDialog } from '../common/FormDialog';
import { api, useAction, useCall } from '../common/service';

const DAYS = [30, 90, 365, 730];

export function Retention() {
  const { t } = useTranslation();
  const current = useCall('retention', {}).data?.days ?? 0;
  const [asked, setAsked] = useState<{ days: number; count: number }>();
  const choose = useAction(async (days: number) =>
    days ? setAsked({ days, count: await api.countExpired({ days }) }) : api.setRetention({ days: null }),
  );
  return (
    <div className="setting">
      <span>
        <b>{t('retention.title')}</b>
        <span className="hint">{t('retention.hint')}</span>
      </span>
      <Select
        aria-label={t('retention.title')}
        options={[...new Set([0, ...DAYS, current])].map((days) => [
          String(days),
          days ? t('retention.days', { days }) : t('retention.forEver'),
        ])}
        value={String(current)}
        onChange={(days) => choose(Number(days))}
      />
      {asked && (
        <FormDialog
          title={t('retention.ask', asked)}
          submit={t('retention.apply')}
          danger={asked.count > 0}
          onSubmit={() => api.setRetention({ days: asked.days })}
          onClose={() => setAsked(undefined)}
        >
          <p>{t('retention.removes', { count: asked.count })}</p>
        </FormDialog>
      )}
    </div>
  );
}
