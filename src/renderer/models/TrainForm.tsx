import { ListPlus, Play } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { MULTILINGUAL } from '../../shared/encoders';
import type { Variant } from '../../shared/experiments';
import { ENOUGH_REVIEWS } from '../../shared/model-list';
import { STARTERS, type Settings } from '../../shared/models';
import { Button } from '../common/Button';
import { CardHeader } from '../common/CardHeader';
import { api, useAction, useCall } from '../common/service';
import { AdvancedSettings } from './AdvancedSettings';
import { Budgets } from './Budgets';
import { EncoderChoice } from './EncoderChoice';
import { KindPicker } from './KindPicker';
import { ImportModel } from './Sharing';
import { useTraining } from './use-training';

interface Props {
  overview: Overview;
  hidden: boolean;
  onQueue: (variant: Variant) => void;
}

export function TrainForm({ overview, hidden, onQueue }: Props) {
  const { t, i18n } = useTranslation();
  const isChinese = i18n.language.startsWith('zh');
  const kinds = useCall('modelKinds', {}).data;
  const encoders = useCall('encoders', {}).data;
  const [chosenKind, setKind] = useState<string>();
  const [chosen, setChosen] = useState<Settings>({});
  const train = useTraining();
  const hasActive = useCall('models', {}).data?.some(({ active }) => active) ?? true;
  const adoptStarter = useAction(() => api.activateModel({ model: STARTERS[Number(isChinese)]! }));

  const kind = kinds?.find((entry) => (chosenKind ? entry.kind === chosenKind : entry.isDefault));
  const preset = kind?.presets[chosen.preset ?? 'default'];
  const usualEncoder = kind?.kind === 'lbgcn' && isChinese ? MULTILINGUAL : preset?.encoder;
  const encoder = kind?.encoder === 'needed' ? String(chosen.encoder ?? usualEncoder) : undefined;
  const { seed, ...settings }: Settings = { ...chosen, ...(encoder && { encoder }) };
  const downloads = encoders?.some(({ name, megabytes }) => name === encoder && megabytes > 0);
  const needsExamples = kind && (!kind.isDefault || String(settings.exclusive) === 'true');
  const change = (some: Settings) => setChosen((old) => ({ ...old, ...some }));

  return (
    <section className="card" hidden={hidden}>
      <CardHeader
        title={t('models.trainAgain')}
        hint={
          <>
            {overview.reviewed > 0 || needsExamples
              ? t('models.learnsFrom', { count: overview.reviewed })
              : t('models.learnsFromNames')}
            {overview.hasSample && !overview.learnsFromSample && t('models.sampleLeftOut')}
          </>
        }
      >
        {!hasActive && <Button onPress={() => adoptStarter()}>{t('models.useStarters')}</Button>}
        <ImportModel />
        <Button
          variant="primary"
          icon={Play}
          isDisabled={overview.tags === 0}
          onPress={() => train({ kind: kind?.kind, settings, seed: seed === undefined ? undefined : Number(seed) })}
        >
          {t(downloads ? 'models.downloadAndTrain' : 'models.train')}
        </Button>
      </CardHeader>
      <KindPicker
        kinds={kinds}
        chosen={kind?.kind}
        onChange={(name) => {
          setKind(name);
          setChosen({});
        }}
      />
      {needsExamples && overview.reviewed < ENOUGH_REVIEWS && <p className="note">{t('models.tooFewReviews')}</p>}
      {preset?.budget && !hidden && (
        <Budgets budget={String(settings.budget ?? preset.budget)} onChange={(budget) => change({ budget })} />
      )}
      {encoder && !hidden && (
        <EncoderChoice
          encoder={encoder}
          frozenLayers={String(settings.frozenLayers ?? preset!.frozenLayers)}
          onChange={change}
        />
      )}
      {kind && (
        <>
          <AdvancedSettings kind={kind} chosen={chosen} onChange={setChosen} />
          <div className="actions-row">
            <Button
              icon={ListPlus}
              isDisabled={overview.reviewed === 0}
              onPress={() => onQueue({ kind: kind.kind, settings })}
            >
              {t('experiments.add')}
            </Button>
          </div>
        </>
      )}
    </section>
  );
}
