import { Play } from 'lucide-react';
import { useState } from 'react';
import { Radio, RadioGroup } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { STARTERS, type Settings } from '../../shared/models';
import { Button } from '../common/Button';
import { api, useAction, useCall } from '../common/service';
import { AdvancedSettings } from './AdvancedSettings';
import { Budgets } from './Budgets';
import { ImportModel } from './Sharing';
import { useTraining } from './use-training';

export function TrainForm({ overview, hidden }: { overview: Overview; hidden: boolean }) {
  const { t, i18n } = useTranslation();
  const kinds = useCall('modelKinds', {}).data;
  const [chosen, setChosen] = useState<string>();
  const [{ seed, ...settings }, setSettings] = useState<Settings>({});
  const train = useTraining();
  const hasActive = useCall('models', {}).data?.some(({ active }) => active) ?? true;
  const adoptStarter = useAction(() => api.activateModel({ model: STARTERS[Number(i18n.language.startsWith('zh'))]! }));
  const kind = kinds?.find((entry) => (chosen ? entry.kind === chosen : entry.isDefault));

  function choose(name: string) {
    setChosen(name);
    setSettings({});
  }

  return (
    <section className="card" hidden={hidden}>
      <header>
        <div>
          <h2>{t(overview.activeModel ? 'models.trainAgain' : 'models.trainFirst')}</h2>
          <p className="hint">
            {overview.reviewed > 0 ? t('models.learnsFrom', { count: overview.reviewed }) : t('next.needTags')}
            {overview.hasSample && !overview.learnsFromSample && t('models.sampleLeftOut')}
          </p>
        </div>
        {!hasActive && <Button onPress={() => adoptStarter()}>{t('models.useStarters')}</Button>}
        <ImportModel />
        <Button
          variant="primary"
          icon={Play}
          isDisabled={overview.articles === 0}
          onPress={() => train({ kind: kind?.kind, settings, seed: seed === undefined ? undefined : Number(seed) })}
        >
          {t('models.train')}
        </Button>
      </header>
      <RadioGroup
        className="kinds"
        aria-label={t('models.kind')}
        orientation="horizontal"
        value={kind?.kind ?? null}
        onChange={choose}
      >
        {kinds?.map(({ kind: name }) => (
          <Radio key={name} value={name}>
            <b>{t(`kinds.${name}`, name)}</b>
            <span className="hint">{t(`kinds.${name}Hint`, '')}</span>
          </Radio>
        ))}
      </RadioGroup>
      {kind?.presets.default!.budget && !hidden && (
        <Budgets
          budget={String(settings.budget ?? kind.presets.default!.budget)}
          onChange={(budget) => setSettings((old) => ({ ...old, budget }))}
        />
      )}
      {kind && (
        <AdvancedSettings
          kind={kind}
          chosen={{ ...settings, ...(seed !== undefined && { seed }) }}
          onChange={setSettings}
        />
      )}
    </section>
  );
}
