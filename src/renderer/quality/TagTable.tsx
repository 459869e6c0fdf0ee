import { ArrowDown, ArrowUp } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { LabelMetrics } from '../../shared/models';
import { EVERYTHING, useNavigation } from '../app/navigation';
import { count, percent, points } from '../common/format';

const COLUMNS = ['name', 'trainCount', 'support', 'recall', 'precision', 'f1'] as const;
type Column = (typeof COLUMNS)[number];

/** What was not measured comes last either way. */
function sorted(labels: LabelMetrics[], column: Column, direction: 1 | -1): LabelMetrics[] {
  return labels.toSorted(({ [column]: a }, { [column]: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return direction * (typeof a === 'string' ? a.localeCompare(b as string) : a - (b as number));
  });
}

const Score = ({ value, interval }: { value: number | null; interval: [number, number] | null }) => (
  <td className="number">
    {points(value)} <small className="interval">{interval?.map((end) => Math.round(100 * end)).join('–')}</small>
  </td>
);

function Row({ label }: { label: LabelMetrics }) {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const { name, trainCount, support, recall, f1, f1Interval } = label;
  return (
    <tr>
      <td>
        <button className="link" onClick={() => go({ view: 'inbox', filter: { ...EVERYTHING, tags: [name] } })}>
          {name}
        </button>
      </td>
      <td className="number">{count(trainCount)}</td>
      <td className="number">{count(support)}</td>
      {recall === null ? (
        <td className="hint unmeasured-row" colSpan={4}>
          {t('figures.notMeasured')}
        </td>
      ) : (
        <>
          <td className="number">
            {t('quality.found', { found: Math.round(recall * support), support })}{' '}
            <small className="interval">{label.recallInterval?.map((end) => Math.round(100 * end)).join('–')}%</small>
          </td>
          <Score value={label.precision} interval={label.precisionInterval} />
          <Score value={f1} interval={f1Interval} />
          <td aria-hidden>
            {f1 !== null && f1Interval && (
              <div className="range">
                <span style={{ left: percent(f1Interval[0]), right: percent(1 - f1Interval[1]) }} />
                <i style={{ left: percent(f1) }} />
              </div>
            )}
          </td>
        </>
      )}
    </tr>
  );
}

export function TagTable({ labels }: { labels: LabelMetrics[] }) {
  const { t } = useTranslation();
  const [[by, direction], setOrder] = useState<[Column, 1 | -1]>(['trainCount', -1]);
  const Arrow = direction === 1 ? ArrowUp : ArrowDown;
  const sortName = direction === 1 ? 'ascending' : 'descending';
  return (
    <table className="tag-table">
      <caption className="hint">{t('quality.intervals')}</caption>
      <thead>
        <tr>
          {COLUMNS.map((column) => (
            <th
              key={column}
              className={column === 'name' ? undefined : 'number'}
              aria-sort={column === by ? sortName : undefined}
            >
              <button onClick={() => setOrder([column, column === by && direction === -1 ? 1 : -1])}>
                {column === by && <Arrow size={12} aria-hidden />} {t(`quality.columns.${column}`)}
              </button>
            </th>
          ))}
          <th aria-hidden />
        </tr>
      </thead>
      <tbody>
        {sorted(labels, by, direction).map((label) => (
          <Row key={label.name} label={label} />
        ))}
      </tbody>
    </table>
  );
}
