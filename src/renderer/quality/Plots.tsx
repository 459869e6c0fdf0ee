import * as Plot from '@observablehq/plot';
import { useTranslation } from 'react-i18next';
import { isTold, type TagEstimate } from '../../shared/quality';
import { PlotArea } from '../common/PlotArea';

const SIZE = { width: 460, height: 220, marginTop: 14, marginBottom: 36, marginLeft: 44 };
const AXIS = { labelArrow: 'none', labelAnchor: 'center' } as const;

interface Props {
  labels: TagEstimate[];
  tailBelow: number;
  onMove: (tailBelow: number) => void;
}

export function Plots({ labels, tailBelow, onMove }: Props) {
  const { t } = useTranslation();
  const ranked = labels.filter(({ trainCount }) => trainCount > 0).sort((a, b) => b.trainCount - a.trainCount);
  const most = Math.max(100, ranked[0]?.trainCount ?? 0);
  const fill = ({ trainCount }: TagEstimate) => (trainCount < tailBelow ? 'var(--tail)' : 'var(--accent)');
  const counts: Plot.ScaleOptions = {
    type: 'log',
    domain: [0.8, 1.3 * most],
    ticks: [1, 10, 100, 1000, 10_000, 100_000].filter((tick) => tick <= most),
    tickFormat: ',',
  };
  const line = { stroke: 'var(--text)', strokeDasharray: '4 3' };
  const move = (count: number) => onMove(Math.max(2, Math.min(most, Math.round(count))));
  const title = ({ name, trainCount }: TagEstimate) => `${name}: ${trainCount}`;

  const tail = {
    ...SIZE,
    x: { ...AXIS, label: t('quality.ranks'), domain: [0, Math.max(1, ranked.length)], ticks: 5, tickFormat: 'd' },
    y: { ...counts, label: null, grid: true, tickSize: 0 },
    marks: [
      Plot.rectY(ranked, {
        x1: (_, i) => i + (ranked.length < 100 ? 0.15 : 0),
        x2: (_, i) => i + 1,
        y1: 0.8,
        y2: 'trainCount',
        fill,
        title,
        shapeRendering: 'crispEdges',
      }),
      Plot.ruleY([tailBelow], line),
      Plot.text([tailBelow], {
        y: (count: number) => count,
        frameAnchor: 'right',
        dy: -8,
        stroke: 'var(--surface)',
        text: () => t('quality.tailLine', { limit: tailBelow }),
        fill: 'var(--text)',
      }),
    ],
  };
  const scores = {
    ...SIZE,
    x: { ...AXIS, ...counts, label: t('quality.trainArticles') },
    y: { label: null, domain: [0, 100], grid: true, ticks: 4, tickSize: 0 },
    marks: [
      Plot.dot(
        ranked.filter(({ verdict }) => isTold(verdict)),
        { x: 'trainCount', y: ({ f1 }: TagEstimate) => 100 * f1!, fill, r: 3.2, fillOpacity: 0.75, title },
      ),
      Plot.ruleX([tailBelow], line),
    ],
  };
  return (
    <div className="curves">
      <figure className="chart">
        <figcaption>
          <b>{t('quality.longTail')}</b>
          <span className="hint">{t('quality.dragLine')}</span>
        </figcaption>
        <PlotArea label={t('quality.longTail')} options={tail} onDrag={(_, count) => move(count)} />
      </figure>
      <figure className="chart">
        <figcaption>
          <b>{t('quality.scoreByCount')}</b>
        </figcaption>
        <PlotArea label={t('quality.scoreByCount')} options={scores} onDrag={move} />
      </figure>
    </div>
  );
}
