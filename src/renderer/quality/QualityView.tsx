import { Download, Gauge } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { EmptyState } from '../common/EmptyState';
import { Select } from '../common/fields';
import { MenuButton } from '../common/MenuButton';
import { notify } from '../common/notices';
import { api, useAction, useCall } from '../common/service';
import { currentLanguage } from '../locales';
import { useModelName } from '../models/use-model-name';
import { useShownModel } from '../models/use-shown-model';
import { Compare } from './Compare';
import { Summary } from './Summary';
import { TagPage } from './TagPage';
import { saveTailLine, tailLine } from './tail-line';
import { useQuestions } from './use-questions';
import './quality.css';

export function QualityView() {
  const { t } = useTranslation();
  const { place, go } = useNavigation();
  const { models, shown } = useShownModel();
  const nameOf = useModelName();
  const { dialog, ...asker } = useQuestions();
  const [against, setAgainst] = useState('');
  const [tailBelow, setTailBelow] = useState(tailLine);
  const model = shown?.id;
  const other = against && against !== model && !place.tag ? against : undefined;
  const { data: quality, isError } = useCall('quality', model ? { model } : null, { fresh: true });

  const save = useAction(async (format: 'csv' | 'pdf') => {
    const file = await api.chooseExportFile({ format, name: `${t('views.quality')} ${shown!.createdAt.slice(0, 10)}` });
    const request = { model, tailBelow, language: currentLanguage(), other: format === 'csv' ? other : undefined };
    if (file) notify('success', t('export.written', await api.exportQuality({ file, ...request })));
  });

  function moveTail(below: number) {
    saveTailLine(below);
    setTailBelow(below);
  }

  if (!models) return null;
  if (!model) {
    return (
      <EmptyState icon={Gauge} title={t('quality.none')} text={t('quality.noneHint')}>
        <Button onPress={() => go({ view: 'tags' })}>{t('quality.goToTags')}</Button>
      </EmptyState>
    );
  }

  const tag = quality?.evaluation.tagEstimates.find(({ name }) => name === place.tag);
  const corrected = quality?.evaluation.correctedTestArticles ?? 0;
  return (
    <div className="page quality" key={place.tag}>
      <header className="page-head">
        <h1>{t('views.quality')}</h1>
        <Select
          aria-label={t('models.model')}
          options={models.map(({ id, active }) => [id, active ? `${nameOf(id)} · ${t('models.active')}` : nameOf(id)])}
          value={model}
          onChange={(id) => go({ model: id })}
        />
        {models.length > 1 && !place.tag && (
          <Select
            aria-label={t('compare.with')}
            options={[
              ['', t('compare.with')],
              ...models.filter(({ id }) => id !== model).map(({ id }) => [id, nameOf(id)] as const),
            ]}
            value={other ?? ''}
            onChange={setAgainst}
          />
        )}
        <MenuButton
          icon={Download}
          items={[
            [t('formats.csv'), () => save('csv')],
            [t('quality.card'), () => save('pdf')],
          ]}
        >
          {t('export.action')}
        </MenuButton>
      </header>
      {corrected > 0 && <p className="note">{t('quality.corrected', { count: corrected })}</p>}
      {!quality && !isError && <p className="card hint">{t('phase.measuring')}</p>}
      {quality && tag && (
        <TagPage
          model={model}
          estimate={tag}
          answers={quality.acceptance.find(({ name }) => name === tag.name)}
          onCheck={asker.check}
        />
      )}
      {quality &&
        !tag &&
        (other ? (
          <Compare model={model} other={other} tailBelow={tailBelow} />
        ) : (
          <Summary quality={quality} tailBelow={tailBelow} asker={asker} onTail={moveTail} />
        ))}
      {dialog}
    </div>
  );
}
