import { useTranslation } from 'react-i18next';
import { DEFAULT_SEED, type KindDescription, type Settings } from '../../shared/models';
import { Button } from '../common/Button';
import { Select } from '../common/fields';
import { fileName } from '../common/format';
import { api, useAction } from '../common/service';

interface Props {
  kind: KindDescription;
  /** Only what the analyst has changed. The preset's values show as placeholders. */
  chosen: Settings;
  onChange: (chosen: Settings) => void;
}

export function AdvancedSettings({ kind: { presets, choices }, chosen, onChange }: Props) {
  const { t } = useTranslation();
  const preset = String(chosen.preset ?? 'default');
  const {
    wordVectors,
    budget: _budget,
    encoder: _encoder,
    frozenLayers: _frozen,
    ...typed
  }: Settings = { seed: DEFAULT_SEED, ...presets[preset] };

  function set(name: string, value: string) {
    const { [name]: _, ...others } = chosen;
    onChange(value.trim() === '' ? others : { ...others, [name]: value.trim() });
  }
  const chooseVectors = useAction(async () => set('wordVectors', (await api.chooseFiles({ kind: 'any' }))[0] ?? ''));
  const label = (name: string) => <span title={name}>{t(`setting.${name}`, name)}</span>;

  return (
    <details>
      <summary>{t('models.advanced')}</summary>
      <div className="fields">
        <label>
          {label('preset')}
          <select value={preset} onChange={({ target }) => set('preset', target.value)}>
            {Object.keys(presets).map((name) => (
              <option key={name} value={name}>
                {t(`presets.${name}`, name)}
              </option>
            ))}
          </select>
        </label>
        {Object.entries(typed).map(([name, value]) => (
          <label key={name}>
            {label(name)}
            {choices[name] ? (
              <Select
                options={choices[name].map((choice) => [choice, choice])}
                value={String(chosen[name] ?? value)}
                onChange={(choice) => set(name, choice === value ? '' : choice)}
              />
            ) : (
              <input
                value={chosen[name] ?? ''}
                placeholder={String(value)}
                onChange={({ target }) => set(name, target.value)}
              />
            )}
          </label>
        ))}
        {wordVectors !== undefined && (
          <label>
            {label('wordVectors')}
            <Button onPress={() => chooseVectors()}>
              {fileName(String(chosen.wordVectors ?? '')) || t('models.ownVectors')}
            </Button>
          </label>
        )}
      </div>
    </details>
  );
}
