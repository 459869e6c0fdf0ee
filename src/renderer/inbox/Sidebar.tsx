import {
  Bell,
  Bookmark,
  Building2,
  Folder,
  Inbox,
  Library,
  Mail,
  Pencil,
  RefreshCw,
  Sparkles,
  Star,
  type LucideIcon,
} from 'lucide-react';
import { useState, type MouseEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { termFor } from '../../shared/query/compose';
import { FOLDER_SEPARATOR } from '../../shared/sources';
import type { SavedView } from '../../shared/triage';
import { useNavigation } from '../app/navigation';
import { useTagColors } from '../article/Chips';
import { Button } from '../common/Button';
import { count } from '../common/format';
import { useCall, useJob } from '../common/service';
import { useRefresh } from '../sources/use-refresh';
import { EVERYTHING, LISTS, type Filter } from './filter';
import { ViewDialog } from './ViewDialog';

const ICONS = { inbox: Inbox, unread: Mail, suggested: Sparkles, starred: Star, all: Library };
const FIRST_SHOWN = 8;
const MORE_SHOWN = 200;

interface ItemProps {
  name: string;
  icon?: LucideIcon;
  color?: string | null;
  stories?: number;
  pressed: boolean;
  onClick: (event: MouseEvent) => void;
}

const Item = ({ name, icon: Icon, color, stories, pressed, onClick }: ItemProps) => (
  <button className="filter" aria-pressed={pressed} title={name} onClick={onClick}>
    {Icon ? (
      <Icon size={14} aria-hidden />
    ) : (
      color !== undefined && <i className="dot" data-color={color ?? undefined} />
    )}
    <span>{name}</span>
    <small>{stories !== undefined && count(stories)}</small>
  </button>
);

function Section({ title, children }: { title: string; children: ReactNode[] }) {
  const { t } = useTranslation();
  const [most, setMost] = useState(FIRST_SHOWN);
  if (children.length === 0) return null;
  return (
    <details open>
      <summary>{title}</summary>
      {children.slice(0, most)}
      {children.length > most && (
        <button className="filter more" onClick={() => setMost(most + MORE_SHOWN)}>
          {t('filters.more', { count: children.length - most })}
        </button>
      )}
    </details>
  );
}

export function Sidebar({ overview }: { overview: Overview }) {
  const { t } = useTranslation();
  const {
    place: { filter },
    go,
  } = useNavigation();
  const [editing, setEditing] = useState<SavedView>();
  const views = useCall('savedViews', {}).data ?? [];
  const queries = [...Object.values(LISTS), ...views.map(({ query }) => query)];
  const totals = useCall('countStories', { queries }).data;
  const tallies = useCall('tallies', { query: filter.base }).data;
  const colors = useTagColors();
  const refresh = useRefresh();
  const refreshing = useJob('refresh') !== undefined;

  const narrow = (change: Partial<Filter>) => go({ filter: { ...filter, ...change } });
  const list = (name: string, base: string, icon: LucideIcon) => (
    <Item
      key={name}
      name={name}
      icon={icon}
      stories={totals?.[queries.indexOf(base)]}
      pressed={filter.base === base}
      onClick={() => go({ filter: { ...EVERYTHING, base } })}
    />
  );
  const terms = (
    part: 'source' | 'company',
    field: 'from' | 'folder' | 'company',
    counted: [string, number][] = [],
    icon?: LucideIcon,
  ) =>
    counted.map(([name, stories]) => {
      const term = termFor(field, name);
      return (
        <Item
          key={term}
          name={name}
          icon={icon}
          stories={stories}
          pressed={filter[part] === term}
          onClick={() => narrow({ [part]: filter[part] === term ? '' : term })}
        />
      );
    });

  function toggleTag(name: string, { ctrlKey, metaKey, shiftKey }: MouseEvent) {
    const others = filter.tags.filter((tag) => tag !== name);
    if (filter.tags.includes(name)) narrow({ tags: others });
    else narrow(ctrlKey || metaKey || shiftKey ? { tags: [...others, name] } : { tags: [name], tagMode: 'all' });
  }

  // A folder's filter takes in the folders inside it, so a count of its own feeds would mislead.
  const folders = tallies?.folders.filter(
    ([name]) => !tallies.folders.some(([other]) => other.startsWith(name + FOLDER_SEPARATOR)),
  );
  return (
    <aside className="sidebar" aria-label={t('filters.title')}>
      <header>
        <h1>{t('views.inbox')}</h1>
        {overview.feeds > 0 && (
          <Button
            variant="quiet"
            icon={RefreshCw}
            aria-label={t('commands.refresh')}
            isDisabled={refreshing}
            onPress={() => refresh(undefined)}
          />
        )}
      </header>
      {(Object.keys(LISTS) as (keyof typeof LISTS)[]).map((name) => list(t(`lists.${name}`), LISTS[name], ICONS[name]))}
      <Section title={t('filters.views')}>
        {views.map((view) => (
          <div key={view.id} className="saved-view">
            {list(view.name, view.query, view.notify ? Bell : Bookmark)}
            <Button
              variant="quiet"
              icon={Pencil}
              aria-label={t('edit', { name: view.name })}
              onPress={() => setEditing(view)}
            />
          </div>
        ))}
      </Section>
      <Section title={t('tags.watchlist')}>{terms('company', 'company', tallies?.companies, Building2)}</Section>
      <Section title={t('views.tags')}>
        {(tallies?.tags ?? []).map(([name, stories]) => (
          <Item
            key={name}
            name={name}
            color={colors.get(name) ?? null}
            stories={stories}
            pressed={filter.tags.includes(name)}
            onClick={(event) => toggleTag(name, event)}
          />
        ))}
      </Section>
      <Section title={t('views.sources')}>
        {[...terms('source', 'folder', folders, Folder), ...terms('source', 'from', tallies?.sources)]}
      </Section>
      {editing && <ViewDialog view={editing} onClose={() => setEditing(undefined)} />}
    </aside>
  );
}
