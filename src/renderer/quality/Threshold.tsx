import * as Plot from '@observablehq/plot';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { CurvePoint, TagQuality } from '../../shared/quality';
import { Button } from '../common/Button';
import { change, offerUndo } from '../common/changes';
import { percent } from '../common/format';
import { PlotArea } from '../common/PlotArea';
import { api } from '../common/service';

/** Further out, a threshold suggests everything or nothing. */
const WIDEST_SHIFT = 5;
const FEW_EXAMPLES = 10;

interface Props {
  model: string;
  tag: string;
  saved: number;
  curve: NonNullable<TagQuality['curve']>;
}

export function Threshold({ model, tag, saved, curve: { support, points } }: Props) {
  const { t } = useTranslation();
  const [shift, setShift] = useState(saved);
  const recall = ({ hits }: CurvePoint) => hits / support;
  const precision = ({ hits, alarms }: CurvePoint) => hits / (hits + alarms);
  const nearest = (distance: (point: CurvePoint) => number, among = points) =>
    among.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  const [now, chosen] = [saved, shift].map((wanted) => nearest((point) => Math.abs(point.shift - wanted))) as [
    CurvePoint,
    CurvePoint,
  ];
  const drawn = points.filter(({ hits }) => hits > 0);
  const reachable = drawn.filter((point) => Math.abs(point.shift) <= WIDEST_SHIFT);
  const axis = (label: string) =>
    ({
      label,
      labelArrow: 'none',
      labelAnchor: 'center',
      domain: [0, 1],
      tickFormat: '%',
      ticks: 5,
      grid: true,
      tickSize: 0,
    }) as const;
  const dot = (point: CurvePoint, style: Plot.DotOptions) =>
    Plot.dot(point.hits > 0 ? [point] : [], { x: recall, y: precision, ...style });
  const apply = (value: number) =>
    change(() => api.setThreshold({ model, tag, shift: value }).then(() => offerUndo(t('threshold.applied', { tag }))));
  const signed = (difference: number) =>
    difference === 0 ? '' : ` (${difference > 0 ? '+' : '−'}${Math.abs(difference)})`;

  const options = {
    width: 460,
    height: 260,
    marginLeft: 54,
    marginBottom: 38,
    x: axis(t('quality.columns.recall')),
    y: axis(t('quality.columns.precision')),
    marks: [
      Plot.line(drawn, { x: recall, y: precision, stroke: 'var(--accent)', strokeWidth: 2 }),
      dot(now, { r: 4, stroke: 'var(--muted)' }),
      dot(chosen, { r: 7, fill: 'var(--accent)', stroke: 'var(--surface)', strokeWidth: 2 }),
    ],
  };
  const drag = (x: number, y: number) =>
    reachable.length > 0 &&
    setShift(
      nearest((point) => Math.hypot(recall(point) - x, precision(point) - y) + 1e-6 * Math.abs(point.shift), reachable)
        .shift,
    );
  return (
    <div className="curves">
      <PlotArea label={t('threshold.curve')} options={options} onDrag={drag} />
      <div className="form threshold">
        <p className="hint">{t('threshold.hint', { count: support })}</p>
        <input
          type="range"
          aria-label={t('threshold.title')}
          min={-WIDEST_SHIFT}
          max={WIDEST_SHIFT}
          step={0.125}
          value={shift}
          onChange={({ target }) => setShift(target.valueAsNumber)}
        />
        <p className="ends hint">
          <span>{t('threshold.more')}</span>
          <span>{t('threshold.fewer')}</span>
        </p>
        <p aria-live="polite">
          <b>{t('threshold.finds', { found: chosen.hits, support })}</b>
          {signed(chosen.hits - now.hits)}
          <br />
          <b>{t('threshold.alarms', { count: chosen.alarms })}</b>
          {signed(chosen.alarms - now.alarms)}
          <br />
          {chosen.hits > 0 && t('threshold.right', { share: percent(precision(chosen)) })}
        </p>
        {support < FEW_EXAMPLES && <p className="note">{t('threshold.few')}</p>}
        <div className="actions">
          <Button variant="primary" isDisabled={shift === saved} onPress={() => apply(shift)}>
            {t('threshold.apply')}
          </Button>
          {saved !== 0 && <Button onPress={() => apply(0)}>{t('threshold.reset')}</Button>}
        </div>
      </div>
    </div>
  );
}
