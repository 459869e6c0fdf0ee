import * as Plot from '@observablehq/plot';
import { useTranslation } from 'react-i18next';
import type { TagHistory } from '../../shared/quality';
import { moment } from '../common/format';
import { PlotArea } from '../common/PlotArea';
import { useCall } from '../common/service';

const FRAME = {
  width: 460,
  height: 200,
  marginTop: 14,
  marginBottom: 36,
  marginLeft: 36,
  marginRight: 30,
  y: { label: null, domain: [0, 100], grid: true, ticks: 4, tickSize: 0 },
};
const AXIS = { labelArrow: 'none', labelAnchor: 'center' } as const;

type Point = TagHistory['scores'][number];

const scoreMarks = (scores: Point[], x: (point: Point) => number | Date) => [
  Plot.areaY(scores, {
    x,
    y1: ({ low }) => 100 * low,
    y2: ({ high }) => 100 * high,
    fill: 'var(--accent)',
    fillOpacity: 0.12,
  }),
  Plot.line(scores, { x, y: ({ f1 }: Point) => 100 * f1, stroke: 'var(--accent)', marker: 'dot' }),
];

export function History({ tag }: { tag: string }) {
  const { t } = useTranslation();
  const history = useCall('tagHistory', { tag }, { fresh: true }).data;
  if (!history) return null;
  const { scores, acceptance } = history;
  const times = [...scores, ...acceptance].map(({ at }) => at);
  const dateOf = ({ at }: { at: number }) => new Date(at);
  const latestByExamples = [...new Map(scores.map((point) => [point.examples, point])).values()].sort(
    (a, b) => a.examples - b.examples,
  );

  const overTime = {
    ...FRAME,
    x: {
      type: 'time' as const,
      ticks: [Math.min(...times), Math.max(...times)].map((at) => new Date(at)),
      tickFormat: (date: Date) => moment(date.toISOString()).replace(' ', '\n'),
    },
    marks: [
      ...scoreMarks(scores, dateOf),
      Plot.line(acceptance, {
        x: dateOf,
        y: ({ accepted, answered }) => (100 * accepted) / answered,
        stroke: 'var(--tail)',
        marker: 'dot',
      }),
    ],
  };
  const byExamples = {
    ...FRAME,
    x: { ...AXIS, label: t('tagHistory.examples'), zero: true, ticks: 5, tickFormat: 'd' },
    marks: scoreMarks(latestByExamples, ({ examples }) => examples),
  };
  return (
    <section className="card" aria-label={t('tagHistory.title')}>
      <h2>{t('tagHistory.title')}</h2>
      {Math.max(scores.length, acceptance.length) < 2 ? (
        <p className="hint">{t('tagHistory.none')}</p>
      ) : (
        <div className="curves">
          <figure className="chart">
            <figcaption>
              <b>{t('tagHistory.overTime')}</b>
              <span className="hint">
                <i className="score-line" /> {t('quality.columns.f1')}
              </span>
              <span className="hint">
                <i className="accepted-line" /> {t('tagHistory.accepted')}
              </span>
            </figcaption>
            <PlotArea label={t('tagHistory.overTime')} options={overTime} />
          </figure>
          <figure className="chart">
            <figcaption>
              <b>{t('tagHistory.growth')}</b>
            </figcaption>
            {latestByExamples.length < 2 ? (
              <p className="hint">{t('tagHistory.noGrowth')}</p>
            ) : (
              <PlotArea label={t('tagHistory.growth')} options={byExamples} />
            )}
          </figure>
        </div>
      )}
    </section>
  );
}
