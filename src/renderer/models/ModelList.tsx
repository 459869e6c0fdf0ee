import { useTranslation } from 'react-i18next';
import type { ModelSummary } from '../../shared/models';
import { useNavigation } from '../app/navigation';
import { moment, points } from '../common/format';
import { DeleteModel } from './DeleteModel';

const FIGURES = ['microF1', 'macroF1', 'tailMacroF1'] as const;

export function ModelList({ models, shown }: { models: ModelSummary[]; shown?: ModelSummary }) {
  const { t } = useTranslation();
  const { go } = useNavigation();
  return (
    <section className="card">
      <h2>{t('models.all')}</h2>
      <table>
        <thead>
          <tr>
            <th>{t('models.model')}</th>
            <th>{t('models.when')}</th>
            {FIGURES.map((name) => (
              <th key={name} className="number">
                {t(`figures.${name}`)}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {models.map(({ id, active, createdAt, metrics }) => (
            <tr key={id} aria-current={id === shown?.id}>
              <td>
                <button className="link" onClick={() => go({ model: id })}>
                  {id}
                </button>{' '}
                {active && <span className="badge accent">{t('models.active')}</span>}
              </td>
              <td>{moment(createdAt)}</td>
              {FIGURES.map((name) => (
                <td key={name} className="number">
                  {points(metrics[name])}
                </td>
              ))}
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
