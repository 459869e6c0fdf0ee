import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { useNavigation } from '../app/navigation';
import { Select, Switch } from '../common/fields';
import { useCall } from '../common/service';
import { RetrainStrip } from '../models/RetrainStrip';
import { Queue } from './Queue';
import { Suspects } from './Suspects';
import './review.css';

export function ReviewView({ overview }: { overview: Overview }) {
  const { t } = useTranslation();
  const {
    place: { tag },
    go,
  } = useNavigation();
  const [tab, setTab] = useState<'queue' | 'suspects'>('queue');
  const tags = useCall('tags', {}).data ?? [];
  const Current = tab === 'queue' ? Queue : Suspects;
  return (
    <div className="review">
      <header className="toolbar">
        <h1>{t('views.review')}</h1>
        <Switch
          label={t('views.review')}
          options={[
            ['queue', t('review.queue')],
            ['suspects', t('review.suspects')],
          ]}
          value={tab}
          onChange={setTab}
        />
        <span className="hint">{overview.taught > 0 && t('review.taught', { count: overview.taught })}</span>
        <Select
          aria-label={t('review.aim')}
          options={[['', t('review.everyTag')], ...tags.map(({ name }) => [name, name] as const)]}
          value={tag ?? ''}
          onChange={(name) => go({ tag: name || undefined })}
        />
      </header>
      <RetrainStrip overview={overview} />
      <Current key={tag} tag={tag} />
    </div>
  );
}
