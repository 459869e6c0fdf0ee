import * as Plot from '@observablehq/plot';
import { useTranslation } from 'react-i18next';
import type { Epoch } from '../../shared/models';
import { PlotArea } from '../common/PlotArea';

const LEAST_EPOCHS_SHOWN = 5;

interface Series {
  name: string;
  color: string;
  value: (epoch: Epoch) => number | null;
}

interface ChartProps {
  title: string;
  history: Epoch[];
  series: Series[];
  top: number;
}

function Chart({ title, history, series, top }: ChartProps) {
  const { t } = useTranslation();

  const last = Math.max(LEAST_EPOCHS_SHOWN, history.length);
  const options: Plot.PlotOptions & { width: number } = {
    width: 440,
    height: 170,
    marginTop: 10,
    marginBottom: 34,
    x: {
      label: t('curves.epoch'),
      labelArrow: 'none',
      labelAnchor: 'center',
      domain: [1, last],
      ticks: Math.min(last - 1, 8),
      tickFormat: 'd',
    },
    y: { label: null, domain: [0, top], nice: true, ticks: 4, grid: true, tickSize: 0 },
    marks: series.flatMap(({ color, value }) => [
      Plot.line(history, { x: 'epoch', y: value, stroke: color, strokeWidth: 2 }),
      Plot.dot(history.slice(-1), { x: 'epoch', y: value, fill: color }),
    ]),
  };

  return (
    <figure className="chart">
      <figcaption>
        <b>{title}</b>
        {series.length > 1 &&
          series.map(({ name, color }) => (
            <span key={name} className="hint">
              <i style={{ background: color }} /> {name}
            </span>
          ))}
      </figcaption>
      <PlotArea label={title} options={options} />
    </figure>
  );
}

const inPoints = (fraction: number | null) => fraction && 100 * fraction;

export function Curves({ history }: { history: Epoch[] }) {
  const { t } = useTranslation();
  const scores: Series[] = [
    { name: t('figures.microF1'), color: 'var(--accent)', value: ({ microF1 }) => inPoints(microF1) },
    { name: t('figures.macroF1'), color: 'var(--suggested)', value: ({ macroF1 }) => inPoints(macroF1) },
  ];
  const errors: Series[] = [{ name: t('curves.loss'), color: 'var(--muted)', value: ({ loss }) => loss }];
  return (
    <div className="curves">
      <Chart title={t('curves.score')} history={history} series={scores} top={100} />
      <Chart
        title={t('curves.loss')}
        history={history}
        series={errors}
        top={Math.max(0, ...history.map(({ loss }) => loss)) || 1}
      />
    </div>
  );
}
