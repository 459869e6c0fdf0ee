import { Play, X } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { FIGURES, describeSettings, formatSpread, type Experiment, type Variant } from '../../shared/experiments';
import { Button } from '../common/Button';
import { CardHeader } from '../common/CardHeader';
import { Select } from '../common/fields';
import { duration } from '../common/format';
import { JobProgress } from '../common/JobProgress';
import { api, useAction, useCall, useJob } from '../common/service';
import { translateMessage } from '../locales';

const SEED_COUNTS = ['1', '2', '3', '5'];

function VariantName({ variant }: { variant: Variant }) {
  const { t } = useTranslation();
  return (
    <>
      {t(`kinds.${variant.kind}`, variant.kind)} <span className="hint">{describeSettings(variant)}</span>
    </>
  );
}

function Results({ experiment: { rows, seeds } }: { experiment: Experiment }) {
  const { t } = useTranslation();
  const figures = FIGURES.filter((figure) => figure === 'microF1' || rows.some((row) => row[figure]));
  return (
    <table className="results">
      <thead>
        <tr>
          <th>{t('models.model')}</th>
          {[...figures, 'seconds' as const, 'seeds' as const].map((column) => (
            <th key={column} className="number">
              {t(`experiments.columns.${column}`)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, i) => (
          <tr key={i}>
            <td>
              <VariantName variant={row} />
              {row.failure && <p className="error">{translateMessage(row.failure)}</p>}
            </td>
            {[
              ...figures.map((figure) => formatSpread(row[figure])),
              row.seconds ? duration(row.seconds.mean) : '–',
              `${row.seeds.length} / ${seeds.length}`,
            ].map((text, column) => (
              <td key={column} className="number nowrap">
                {text}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The variants that wait to be compared, and the last comparison. */
export function Experiments({ queue, onChange }: { queue: Variant[]; onChange: (queue: Variant[]) => void }) {
  const { t } = useTranslation();
  const experiment = useCall('experiment', {}).data;
  const job = useJob('compare');
  const [seedCount, setSeedCount] = useState('3');
  const start = useAction(() =>
    api.runExperiment({ variants: queue, seeds: Array.from({ length: Number(seedCount) }, (_, i) => i + 1) }),
  );
  const resume = useAction(() => api.resumeExperiment({}));
  if (!experiment && queue.length === 0) return null;
  return (
    <section className="card">
      <CardHeader title={t('experiments.title')} hint={t('experiments.hint')}>
        {!job && Boolean(experiment?.left) && (
          <Button onPress={() => resume()}>{t('experiments.resume', { count: experiment!.left })}</Button>
        )}
        {!job && queue.length > 0 && (
          <>
            <Select
              aria-label={t('experiments.columns.seeds')}
              options={SEED_COUNTS.map((count) => [count, t('experiments.seeds', { count: Number(count) })])}
              value={seedCount}
              onChange={setSeedCount}
            />
            <Button variant="primary" icon={Play} onPress={() => start()}>
              {t('experiments.start')}
            </Button>
          </>
        )}
      </CardHeader>
      {job && <JobProgress job={job} />}
      {!job && queue.length > 0 && (
        <ul className="variants">
          {queue.map((variant, i) => (
            <li key={i}>
              <VariantName variant={variant} />
              <Button
                variant="quiet"
                icon={X}
                aria-label={t('experiments.remove')}
                onPress={() => onChange(queue.toSpliced(i, 1))}
              />
            </li>
          ))}
        </ul>
      )}
      {experiment && <Results experiment={experiment} />}
    </section>
  );
}
