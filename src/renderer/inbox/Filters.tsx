import { useState, type MouseEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { useNavigation } from '../app/navigation';
import { count } from '../common/format';
import { useCall } from '../common/service';

/** With more tags than this, a box helps to find one. */
const FEW_TAGS = 15;

interface ItemProps {
  name: string;
  articles: number;
  pressed: boolean;
  onClick: (event: MouseEvent) => void;
}

const Item = ({ name, articles, pressed, onClick }: ItemProps) => (
  <button className="filter" aria-pressed={pressed} title={name} onClick={onClick}>
    <span>{name}</span> <small>{count(articles)}</small>
  </button>
);

export function Filters({ overview: { articles, reviewed, suggested } }: { overview: Overview }) {
  const { t } = useTranslation();
  const { place, go } = useNavigation();
  const { filter } = place;
  const tags = useCall('tags', {}).data ?? [];
  const [sought, setSought] = useState('');

  const states = [
    ['', t('filters.all'), articles],
    ['is:suggested', t('filters.suggested'), suggested],
    ['is:unreviewed', t('filters.unreviewed'), articles - reviewed],
    ['is:reviewed', t('filters.reviewed'), reviewed],
  ] as const;

  function toggle(name: string, { ctrlKey, metaKey, shiftKey }: MouseEvent) {
    const others = filter.tags.filter((tag) => tag !== name);
    const added = ctrlKey || metaKey || shiftKey ? [...others, name] : [name];
    go({ filter: { ...filter, tags: filter.tags.includes(name) ? others : added } });
  }

  return (
    <aside className="filters" aria-label={t('filters.title')}>
      <h1>{t('views.inbox')}</h1>
      {states.map(([state, name, number]) => (
        <Item
          key={state}
          name={name}
          articles={number}
          pressed={filter.state === state}
          onClick={() => go({ filter: { ...filter, state } })}
        />
      ))}
      <h2>{t('filters.tags')}</h2>
      {tags.length > FEW_TAGS && (
        <input
          type="search"
          aria-label={t('filters.find')}
          placeholder={t('filters.find')}
          value={sought}
          onChange={({ target }) => setSought(target.value)}
        />
      )}
      {tags.length === 0 && <p className="hint">{t('filters.noTags')}</p>}
      <div className="tag-filters">
        {tags
          .filter(({ name }) => filter.tags.includes(name) || name.toLowerCase().includes(sought.trim().toLowerCase()))
          .map((tag) => (
            <Item
              key={tag.name}
              name={tag.name}
              articles={tag.confirmed + tag.suggested}
              pressed={filter.tags.includes(tag.name)}
              onClick={(event) => toggle(tag.name, event)}
            />
          ))}
      </div>
    </aside>
  );
}
