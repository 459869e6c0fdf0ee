import { useTranslation } from 'react-i18next';
import type { ModelSummary } from '../../shared/models';
import { useNavigation } from '../app/navigation';
import { useCall } from '../common/service';
import { wholePoints } from '../quality/whole-points';
import { DeleteModel } from './DeleteModel';
import { useModelName } from './use-model-name';

/** The same figures as the Quality page has, so that old and new models are judged on the library as it is now. */
function EstimateCells({ model }: { model: string }) {
  const { t } = useTranslation();
  const { data, isError } = useCall('estimateQuality', { model }, { fresh: true, quiet: true });
  if (!data || data.estimate.macroF1 === null)
    return (
      <td colSpan={2} className="number hint">
        {t(data ? 'estimate.tooLittle' : isError ? 'figures.notMeasured' : 'phase.measuring')}
      </td>
    );
  const { microF1, macroF1, low, high } = data.estimate;
  return (
    <>
      <td className="number">
        {wholePoints(macroF1)} <span className="hint">({[low, high].map(wholePoints).join('–')})</span>
      </td>
      <td className="number">{wholePoints(microF1)}</td>
    </>
  );
}

export function ModelList({ models, shown }: { models: ModelSummary[]; shown?: ModelSummary }) {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const nameOf = useModelName();
  return (
    <section className="card">
      <h2>{t('models.all')}</h2>
      <table>
        <thead>
          <tr>
            <th>{t('models.model')}</th>
            <th className="number">{t('figures.macroF1')}</th>
            <th className="number">{t('figures.microF1')}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {models.map(({ id, active }) => (
            <tr key={id} aria-current={id === shown?.id}>
              <td>
                <button className="link" onClick={() => go({ model: id })}>
                  {nameOf(id)}
                </button>{' '}
                {active && <span className="badge accent">{t('models.active')}</span>}
              </td>
              <EstimateCells model={id} />
              <td className="narrow row-action">
                <DeleteModel model={id} iconOnly />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
