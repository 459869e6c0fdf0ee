import { useTranslation } from 'react-i18next';
import { BUDGETS, type Budget } from '../../shared/models';
import { duration } from '../common/format';
import { useCall } from '../common/service';

const OFFERED = BUDGETS.filter((name) => name !== 'thorough');

export function Budgets({ budget, onChange }: { budget: string; onChange: (budget: Budget) => void }) {
  const { t } = useTranslation();
  const seconds = useCall('estimate', {}, { quiet: true }).data;
  return (
    <fieldset className="actions-row budgets">
      <legend>{t('models.budget')}</legend>
      {OFFERED.map((name) => (
        <label key={name}>
          <input type="radio" name="budget" checked={name === budget} onChange={() => onChange(name)} />
          {t(`budgets.${name}`)}
          {seconds && <span className="hint">{t('models.takesAbout', { time: duration(seconds[name]) })}</span>}
        </label>
      ))}
    </fieldset>
  );
}
