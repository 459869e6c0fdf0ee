import { Gauge } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { EmptyState } from '../common/EmptyState';
import { Figures } from '../common/Figures';
import { useShownModel } from '../models/use-shown-model';
import { TagTable } from './TagTable';
import './quality.css';

export function QualityView() {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const { models, shown } = useShownModel();
  const [tailOnly, setTailOnly] = useState(false);

  if (!models) return null;
  if (!shown) {
    return (
      <EmptyState icon={Gauge} title={t('quality.none')} text={t('quality.noneHint')}>
        <Button onPress={() => go({ view: 'models' })}>{t('quality.goTrain')}</Button>
      </EmptyState>
    );
  }

  const { metrics } = shown;
  return (
    <div className="page">
      <h1>{t('views.quality')}</h1>
      <section className="card">
        <header>
          <p className="hint">{t('quality.measuredOn', { count: metrics.articles })}</p>
          <select
            aria-label={t('models.model')}
            value={shown.id}
            onChange={({ target }) => go({ model: target.value })}
          >
            {models.map(({ id, active }) => (
              <option key={id} value={id}>
                {active ? `${id} · ${t('models.active')}` : id}
              </option>
            ))}
          </select>
        </header>
        <Figures metrics={metrics} />
      </section>
      <section className="card">
        <header>
          <h2>{t('models.perTag')}</h2>
          <label className="check">
            <input type="checkbox" checked={tailOnly} onChange={({ target }) => setTailOnly(target.checked)} />
            {t('quality.tailOnly')}
          </label>
        </header>
        <TagTable labels={metrics.labels.filter(({ trainCount }) => !tailOnly || trainCount < metrics.tailBelow)} />
      </section>
    </div>
  );
}
