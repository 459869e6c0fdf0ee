import { useTranslation } from 'react-i18next';
import { Field } from '../common/fields';
import { percent } from '../common/format';
import type { Cuts } from './model';

export function CutsForm({ cuts, onChange }: { cuts: Cuts; onChange: (change: Partial<Cuts>) => void }) {
  const { t } = useTranslation();
  return (
    <>
      <Field label={t('graph.leastChance', { chance: percent(cuts.leastChance) })}>
        <input
          type="range"
          min={0.01}
          max={1}
          step={0.01}
          value={cuts.leastChance}
          onChange={({ target }) => onChange({ leastChance: target.valueAsNumber })}
        />
      </Field>
      <Field label={t('graph.leastCount')}>
        <input
          type="number"
          min={1}
          value={cuts.leastCount || ''}
          onChange={({ target }) => onChange({ leastCount: target.valueAsNumber || 0 })}
        />
      </Field>
    </>
  );
}
