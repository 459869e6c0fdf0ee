import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { useNavigation } from '../app/navigation';
import { Select, Switch } from '../common/fields';
import { useCall } from '../common/service';
import { RetrainStrip } from '../models/RetrainStrip';
import { Queue } from './Queue';
import { Suspects } from './Suspects';
import { Teach } from './Teach';
import './review.css';

export function ReviewView({ overview }: { overview: Overview }) {
  const { t } = useTranslation();
  const {
    place: { tag },
    go,
  } = useNavigation();
  const [chosenTab, setTab] = useState<'teach' | 'queue' | 'suspects'>('teach');
  const tab = chosenTab === 'teach' && !tag ? 'queue' : chosenTab;
  const tags = useCall('tags', {}).data ?? [];
  const Current = tab === 'queue' ? Queue : Suspects;
  return (
    <div className="review">
      <header className="toolbar">
        <h1>{t('views.review')}</h1>
        <Switch
          label={t('views.review')}
          options={[
            ['teach', t('teach.title')],
            ['queue', t(tag ? 'review.oneByOne' : 'review.queue')],
            ['suspects', t('review.suspects')],
          ]}
          value={tab}
          onChange={(own) => {
            setTab(own);
            if (own === 'teach' && !tag) go({ tag: tags[0]?.name });
          }}
        />
        <span className="hint">
          {overview.learning !== 'on' && overview.taught > 0 && t('review.taught', { count: overview.taught })}
        </span>
        <Select
          aria-label={t('review.aim')}
          options={[['', t('review.everyTag')], ...tags.map(({ name }) => [name, name] as const)]}
          value={tag ?? ''}
          onChange={(name) => go({ tag: name || undefined })}
        />
      </header>
      <RetrainStrip overview={overview} />
      {tab === 'teach' ? <Teach key={tag} tag={tag!} /> : <Current key={tag} tag={tag} />}
    </div>
  );
}
