import { useDeferredValue, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { foldText } from '../../shared/fold-text';
import type { Metrics } from '../../shared/models';
import type { Quality } from '../../shared/quality';
import { Check } from '../common/fields';
import { FindField } from '../common/FindField';
import { points } from '../common/format';
import { Fixes } from './Fixes';
import { Headline } from './Headline';
import { Plots } from './Plots';
import { SoFar } from './SoFar';
import { TagTable } from './TagTable';
import type { Asker } from './use-questions';

/** Fewer tags than this have no long tail to draw. */
const ENOUGH_TO_PLOT = 3;
/** A smaller test split holds only the easy tags, and its figures would mislead. */
const ENOUGH_TEST_STORIES = 200;

interface Props {
  quality: Quality;
  tailBelow: number;
  asker: Asker;
  onTail: (below: number) => void;
}

const figuresOf = ({ microF1, macroF1 }: Pick<Metrics, 'microF1' | 'macroF1'>) => ({
  micro: points(microF1),
  macro: points(macroF1),
});

export function Summary({ quality: { evaluation, baseline, acceptance, fixes }, tailBelow, asker, onTail }: Props) {
  const { t } = useTranslation();
  const { model, articles, accuracy, tagEstimates, stories } = evaluation;
  const [tailOnly, setTailOnly] = useState(false);
  const [sought, setSought] = useState('');
  const line = useDeferredValue(tailOnly ? tailBelow : Infinity);
  const shown = tagEstimates.filter(
    ({ name, trainCount }) => trainCount < line && foldText(name).includes(foldText(sought.trim())),
  );
  return (
    <>
      <section className="card">
        <h2>{t('estimate.title')}</h2>
        {evaluation.estimate.macroF1 === null ? (
          <SoFar tags={tagEstimates} acceptance={acceptance} onCheck={asker.check} />
        ) : (
          <Headline estimates={evaluation} tailBelow={tailBelow} />
        )}
        {stories.test >= ENOUGH_TEST_STORIES && (
          <p className="hint second-line">
            {t('estimate.testSplit', { count: articles, ...figuresOf(evaluation) })}
            {accuracy !== null && t('estimate.accuracy', { accuracy: points(accuracy) })}
            {baseline && t('estimate.baseline', figuresOf(baseline))}
          </p>
        )}
      </section>
      {fixes.length > 0 && <Fixes model={model} fixes={fixes} asker={asker} />}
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
        {tagEstimates.filter(({ trainCount }) => trainCount > 0).length >= ENOUGH_TO_PLOT && (
          <details className="long-tail">
            <summary>{t('quality.showTail')}</summary>
            <label className="check hint">
              {t('quality.tailBelow')}
              <input
                type="number"
                min={1}
                value={tailBelow}
                onChange={({ target }) => onTail(Math.max(1, Math.round(target.valueAsNumber) || 1))}
              />
            </label>
            <Plots labels={tagEstimates} tailBelow={tailBelow} onMove={onTail} />
          </details>
        )}
        <TagTable tags={shown} acceptance={acceptance} onCheck={asker.check} />
      </section>
    </>
  );
}
