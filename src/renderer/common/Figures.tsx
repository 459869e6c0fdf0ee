import { useTranslation } from 'react-i18next';
import type { Metrics } from '../../shared/models';
import { points } from './format';

/** A model's headline scores. */
export function Figures({ metrics, baseline }: { metrics: Metrics; baseline?: Metrics }) {
  const { t } = useTranslation();
  return (
    <dl className="figures">
      {(['microF1', 'macroF1', 'tailMacroF1'] as const).map((name) => (
        <div key={name}>
          <dt>{t(`figures.${name}`)}</dt>
          <dd className={metrics[name] === null ? 'figure unmeasured' : 'figure'}>
            {metrics[name] === null ? t('figures.notMeasured') : points(metrics[name])}
            {baseline && <span className="baseline">{t('figures.baseline', { score: points(baseline[name]) })}</span>}
          </dd>
          <dd className="hint">{t(`figures.${name}Hint`, { limit: metrics.tailBelow })}</dd>
        </div>
      ))}
      {typeof metrics.accuracy === 'number' && (
        <div>
          <dt>{t('figures.accuracy')}</dt>
          <dd className="figure">{points(metrics.accuracy)}</dd>
          <dd className="hint">{t('figures.accuracyHint')}</dd>
        </div>
      )}
    </dl>
  );
}
