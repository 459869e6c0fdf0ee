import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DESKS, topicsIn, topicsOfDesk, type Desk } from '../../shared/desks';
import { offerUndo } from '../common/changes';
import { Field, Switch } from '../common/fields';
import { FormDialog } from '../common/FormDialog';
import { api, useCall } from '../common/service';
import { currentLanguage } from '../locales';
import './tags.css';

const DESK_NAMES = Object.keys(DESKS) as Desk[];

/** Adds tags from a desk's set, from the analyst's own list, or from both. */
export function TopicsDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const language = currentLanguage();
  const [desk, setDesk] = useState<Desk>(language === 'zh' ? 'aShares' : 'equities');
  const [chosen, setChosen] = useState(new Map<string, string>());
  const [list, setList] = useState('');
  const had = new Set(useCall('tags', {}).data?.map(({ name }) => name));
  const topics = topicsOfDesk(desk, language);
  const open = topics.filter(({ name }) => !had.has(name));
  const tags = [...topicsIn(list), ...Array.from(chosen, ([name, description]) => ({ name, description }))];
  const hasAll = open.every(({ name }) => chosen.has(name));

  function choose(some: typeof topics, on: boolean): void {
    const next = new Map(chosen);
    for (const { name, description } of some) {
      if (on) next.set(name, description);
      else next.delete(name);
    }
    setChosen(next);
  }

  async function add() {
    const added = await api.addTags({ tags: tags.length > 0 ? tags : open });
    if (added.length > 0) offerUndo(t('topics.added', { count: added.length }));
  }

  return (
    <FormDialog
      title={t('topics.title')}
      submit={tags.length > 0 ? t('topics.add', { count: tags.length }) : t('topics.addDesk', { count: open.length })}
      onSubmit={add}
      onClose={onClose}
    >
      <p className="hint">{t('topics.hint')}</p>
      <div className="desks">
        <Switch
          label={t('topics.desk')}
          options={DESK_NAMES.map((own) => [own, t(`topics.desks.${own}`)])}
          value={desk}
          onChange={setDesk}
        />
        {open.length > 0 && (
          <button type="button" className="link" onClick={() => choose(open, !hasAll)}>
            {t(hasAll ? 'topics.none' : 'topics.all')}
          </button>
        )}
      </div>
      <div className="topics">
        {topics.map((topic) => (
          <label key={topic.name} title={topic.description}>
            <input
              type="checkbox"
              checked={had.has(topic.name) || chosen.has(topic.name)}
              disabled={had.has(topic.name)}
              onChange={({ target }) => choose([topic], target.checked)}
            />
            <b className="clipped">{topic.name}</b>
            <span className="hint clipped">{topic.description}</span>
          </label>
        ))}
      </div>
      <Field label={t('topics.own')} hint={t('topics.ownHint')}>
        <textarea
          rows={3}
          value={list}
          placeholder={t('topics.example')}
          onChange={({ target }) => setList(target.value)}
        />
      </Field>
    </FormDialog>
  );
}
