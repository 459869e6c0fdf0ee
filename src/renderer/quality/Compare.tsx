import { useTranslation } from 'react-i18next';
import { ENOUGH_ARTICLES, type Comparison, type Difference } from '../../shared/quality';
import { points, signedPoints } from '../common/format';
import { SortedTable, type Column } from '../common/SortedTable';
import { useCall } from '../common/service';
import { useModelName } from '../models/use-model-name';

type Row = Comparison['labels'][number];

const gainOf = ({ first, second }: Difference) => (first === null || second === null ? null : first - second);
const rangeOf = ({ interval }: Difference) => interval?.map(signedPoints).join(' … ');

function Outcome({ difference: { interval } }: { difference: Difference }) {
  const { t } = useTranslation();
  if (!interval) return <span className="badge">{t('figures.notMeasured')}</span>;
  const outcome = interval[0] > 0 ? 'better' : interval[1] < 0 ? 'worse' : 'same';
  return (
    <span className={`badge ${{ better: 'good', worse: 'bad', same: '' }[outcome]}`}>{t(`compare.${outcome}`)}</span>
  );
}

export function Compare({ model, other, tailBelow }: { model: string; other: string; tailBelow: number }) {
  const { t } = useTranslation();
  const nameOf = useModelName();
  const comparison = useCall('compareModels', { model, other, tailBelow }, { fresh: true }).data;
  if (!comparison) return <p className="card hint">{t('phase.measuring')}</p>;
  if (comparison.articles < ENOUGH_ARTICLES) return <p className="card hint">{t('compare.tooFew')}</p>;
  const columns: Column<Row>[] = [
    { name: t('tags.tag'), text: true, value: ({ name }) => name },
    { name: t('quality.columns.support'), value: ({ support }) => support },
    { name: t('compare.first'), value: ({ first }) => first, cell: ({ first }) => points(first) },
    { name: t('compare.second'), value: ({ second }) => second, cell: ({ second }) => points(second) },
    { name: t('compare.difference'), value: gainOf, cell: (row) => (row.interval ? signedPoints(gainOf(row)!) : null) },
    {
      name: t('compare.interval'),
      value: ({ interval }) => interval?.[0] ?? null,
      cell: (row) => <span className="hint">{rangeOf(row)}</span>,
    },
    {
      name: t('quality.columns.verdict'),
      text: true,
      value: ({ interval }) => interval && Math.sign(interval[0]) + Math.sign(interval[1]),
      cell: (row) => <Outcome difference={row} />,
    },
  ];
  return (
    <section className="card">
      <p className="hint">
        {t('compare.hint', { model: nameOf(model), other: nameOf(other), count: comparison.articles })}
      </p>
      <dl className="figures">
        {(['microF1', 'macroF1', 'tailMacroF1'] as const).map((name) => {
          const difference = comparison[name];
          return (
            <div key={name}>
              <dt>{t(`figures.${name}`)}</dt>
              <dd className="figure">
                {difference.interval && signedPoints(gainOf(difference)!)} <Outcome difference={difference} />
              </dd>
              <dd className="hint">
                {difference.interval &&
                  `${points(difference.first)} : ${points(difference.second)} · ${rangeOf(difference)}`}
              </dd>
            </div>
          );
        })}
      </dl>
      <SortedTable caption={t('compare.tableHint')} rows={comparison.labels} columns={columns} first={1} />
    </section>
  );
}
