import { useTranslation } from 'react-i18next';
import { Button } from '../common/Button';
import { CardHeader } from '../common/CardHeader';
import { api, useAction, useCall } from '../common/service';

export function RememberedTables() {
  const { t } = useTranslation();
  const tables = useCall('rememberedTables', {}).data ?? [];
  const forget = useAction((columnsKey: string) => api.forgetTable({ columnsKey }));
  if (tables.length === 0) return null;
  return (
    <section className="card">
      <CardHeader title={t('remembered.title')} hint={t('remembered.hint')} />
      {tables.map(({ columnsKey, series, fileName, choices }) => (
        <div key={columnsKey + series} className="watched">
          <div>
            <code>{fileName}</code>{' '}
            <span className="hint">
              {[
                ...Object.entries(choices.columns ?? {}).flatMap(([name, role]) =>
                  role === 'ignore' ? [] : `${name} → ${t(`roles.${role}`)}`,
                ),
                ...(choices.timeZone ? [choices.timeZone] : []),
              ].join(' · ')}
            </span>
          </div>
          <Button
            variant="quiet"
            aria-label={t('remembered.forgetNamed', { name: fileName })}
            onPress={() => forget(columnsKey)}
          >
            {t('remembered.forget')}
          </Button>
        </div>
      ))}
    </section>
  );
}
