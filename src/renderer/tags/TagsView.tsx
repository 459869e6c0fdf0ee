import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Switch } from '../common/fields';
import { Rules } from './Rules';
import { TagList } from './TagList';
import './tags.css';

const TABS = { tags: TagList, rules: Rules };

export function TagsView() {
  const { t } = useTranslation();
  const [tab, setTab] = useState<keyof typeof TABS>('tags');
  const Current = TABS[tab];
  return (
    <div className="page">
      <header className="page-head">
        <h1>{t('views.tags')}</h1>
        <Switch
          label={t('views.tags')}
          options={[
            ['tags', t('views.tags')],
            ['rules', t('tags.rules')],
          ]}
          value={tab}
          onChange={setTab}
        />
      </header>
      <Current />
    </div>
  );
}
