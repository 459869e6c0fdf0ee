import * as Plot from '@observablehq/plot';
import { t as translate } from 'i18next';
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

export const applyThreshold = (model: string, tag: string, shift: number) =>
  change(() => api.setThreshold({ model, tag, shift }).then(() => offerUndo(translate('threshold.applied', { tag }))));

interface CurveProps {
  saved: number;
  shift: number;
  curve: NonNullable<TagQuality['curve']>;
}

const pointAt = (points: CurvePoint[], shift: number) =>
  points.reduce((a, b) => (Math.abs(b.shift - shift) < Math.abs(a.shift - shift) ? b : a));

const precision = ({ hits, alarms }: CurvePoint) => hits / (hits + alarms);

function Curve({ saved, shift, curve: { support, points }, onMove }: CurveProps & { onMove: (shift: number) => void }) {
  const { t } = useTranslation();
  const recall = ({ hits }: CurvePoint) => hits / support;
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

  const options = {
    width: 460,
    height: 260,
    marginLeft: 54,
    marginBottom: 38,
    x: axis(t('quality.columns.recall')),
    y: axis(t('quality.columns.precision')),
    marks: [
      Plot.line(drawn, { x: recall, y: precision, stroke: 'var(--accent)', strokeWidth: 2 }),
      dot(pointAt(points, saved), { r: 4, stroke: 'var(--muted)' }),
      dot(pointAt(points, shift), { r: 7, fill: 'var(--accent)', stroke: 'var(--surface)', strokeWidth: 2 }),
    ],
  };
  function drag(x: number, y: number) {
    const distance = (point: CurvePoint) =>
      Math.hypot(recall(point) - x, precision(point) - y) + 1e-6 * Math.abs(point.shift);
    if (reachable.length > 0) onMove(reachable.reduce((a, b) => (distance(b) < distance(a) ? b : a)).shift);
  }
  return <PlotArea label={t('threshold.curve')} options={options} onDrag={drag} />;
}

function Outcome({ saved, shift, curve: { support, points } }: CurveProps) {
  const { t } = useTranslation();
  const [now, chosen] = [pointAt(points, saved), pointAt(points, shift)];
  const signed = (difference: number) =>
    difference === 0 ? '' : ` (${difference > 0 ? '+' : '−'}${Math.abs(difference)})`;
  return (
    <>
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
    </>
  );
}

interface Props extends Pick<TagQuality, 'curve'> {
  model: string;
  tag: string;
  saved: number;
}

/** Every tag has the slider, with or without a curve to go by. */
export function Threshold({ model, tag, saved, curve }: Props) {
  const { t } = useTranslation();
  const [shift, setShift] = useState(saved);
  return (
    <div className="curves">
      {curve && <Curve saved={saved} shift={shift} curve={curve} onMove={setShift} />}
      <div className="form threshold">
        <p className="hint">{curve ? t('threshold.hint', { count: curve.support }) : t('threshold.none')}</p>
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
        {curve && <Outcome saved={saved} shift={shift} curve={curve} />}
        <div className="actions">
          <Button variant="primary" isDisabled={shift === saved} onPress={() => applyThreshold(model, tag, shift)}>
            {t('threshold.apply')}
          </Button>
          {saved !== 0 && <Button onPress={() => applyThreshold(model, tag, 0)}>{t('threshold.reset')}</Button>}
        </div>
      </div>
    </div>
  );
}
