import { useDeferredValue, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { foldText } from '../../shared/fold-text';
import type { Metrics } from '../../shared/models';
import type { Quality } from '../../shared/quality';
import { Check } from '../common/fields';
import { Figures } from '../common/Figures';
import { Plots } from './Plots';
import { TagTable, isDrifting } from './TagTable';
import { FindField } from '../common/FindField';

/** The same figures with the tail's line elsewhere. */
function withTail(metrics: Metrics, tailBelow: number): Metrics {
  const scores = metrics.labels.flatMap(({ trainCount, f1 }) => (trainCount < tailBelow && f1 !== null ? f1 : []));
  return {
    ...metrics,
    tailBelow,
    tailMacroF1: scores.length > 0 ? scores.reduce((a, b) => a + b) / scores.length : null,
  };
}

export function Summary({
  quality,
  tailBelow,
  onTail,
}: {
  quality: Quality;
  tailBelow: number;
  onTail: (below: number) => void;
}) {
  const { t } = useTranslation();
  const { evaluation, baseline, acceptance } = quality;
  const [tailOnly, setTailOnly] = useState(false);
  const [sought, setSought] = useState('');
  const line = useDeferredValue(tailOnly ? tailBelow : Infinity);
  const drifting = evaluation.labels.filter((label) =>
    isDrifting(
      label,
      acceptance.find(({ name }) => name === label.name),
    ),
  );
  const shown = evaluation.labels.filter(
    ({ name, trainCount }) => trainCount < line && foldText(name).includes(foldText(sought.trim())),
  );
  return (
    <>
      <section className="card">
        <header>
          <p className="hint">{t('quality.measuredOn', { count: evaluation.articles })}</p>
          <label className="check hint">
            {t('quality.tailBelow')}
            <input
              type="number"
              min={1}
              value={tailBelow}
              onChange={({ target }) => onTail(Math.max(1, Math.round(target.valueAsNumber) || 1))}
            />
          </label>
        </header>
        {drifting.length > 0 && (
          <p className="note">{t('quality.drift', { tags: drifting.map(({ name }) => name).join(t('comma')) })}</p>
        )}
        <Figures
          metrics={withTail(evaluation, tailBelow)}
          baseline={baseline ? withTail(baseline, tailBelow) : undefined}
        />
        <Plots labels={evaluation.labels} tailBelow={tailBelow} onMove={onTail} />
      </section>
      <section className="card">
        <header>
          <h2>{t('models.perTag')}</h2>
          <Check
            label={t('quality.tailOnly')}
            checked={tailOnly}
            onChange={({ target }) => setTailOnly(target.checked)}
          />
          <FindField value={sought} onChange={setSought} />
        </header>
        <TagTable labels={shown} quality={quality} />
      </section>
    </>
  );
}
