import { useTranslation } from 'react-i18next';
import { Button } from '../common/Button';
import { CardHeader } from '../common/CardHeader';
import { api, useAction, useCall, useJob } from '../common/service';
import { EncoderName } from '../models/EncoderChoice';

export function EncoderCard() {
  const { t } = useTranslation();
  const encoders = useCall('encoders', {}).data ?? [];
  const isBusy = useJob('download') !== undefined;
  const choose = useAction((name: string) => api.useEncoder({ name }));
  const chooseFolder = useAction(async () => {
    const [name] = await api.chooseFiles({ kind: 'folder' });
    if (name) await api.useEncoder({ name });
  });
  return (
    <section className="card">
      <CardHeader title={t('encoders.title')} hint={t('encoders.hint')}>
        <Button onPress={() => chooseFolder()}>{t('encoders.fromFolder')}</Button>
      </CardHeader>
      <table aria-label={t('encoders.title')}>
        <tbody>
          {encoders.map((encoder) => (
            <tr key={encoder.name}>
              <td>
                <EncoderName encoder={encoder} />
              </td>
              <td className="number">{encoder.inUse && <span className="badge accent">{t('models.active')}</span>}</td>
              <td className="narrow number">
                <Button isDisabled={isBusy} onPress={() => choose(encoder.inUse ? 'none' : encoder.name)}>
                  {t(encoder.inUse ? 'encoders.stop' : encoder.megabytes > 0 ? 'encoders.download' : 'encoders.use')}
                </Button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
