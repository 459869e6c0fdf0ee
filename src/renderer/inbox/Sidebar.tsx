import {
  ArrowDownToLine,
  Bell,
  Check,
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
import { allOf, termFor } from '../../shared/query/compose';
import { FOLDER_SEPARATOR } from '../../shared/sources';
import type { SavedView, Tag } from '../../shared/triage';
import { useNavigation } from '../app/navigation';
import { catchUp, useLastLooked } from '../app/visits';
import { Button } from '../common/Button';
import { count } from '../common/format';
import { useCall, useJob } from '../common/service';
import { useRefresh } from '../sources/use-refresh';
import { EVERYTHING, LISTS, type Filter } from './filter';
import { ViewDialog } from './ViewDialog';

const ICONS = { inbox: Inbox, unread: Mail, suggested: Sparkles, starred: Star, all: Library };
const NEW = 'is:new -is:archived';
/** Lists whose rows are read by their nature, or that are there for the total. */
const WITH_TOTAL_ONLY = [NEW, LISTS.unread, LISTS.suggested, LISTS.starred, LISTS.all];
const FIRST_SHOWN = 12;
const MORE_SHOWN = 200;

interface ItemProps {
  name: string;
  icon?: LucideIcon;
  color?: string | null;
  stories?: number;
  unread?: number;
  pressed: boolean;
  onClick: (event: MouseEvent) => void;
}

function Item({ name, icon: Icon, color, stories, unread, pressed, onClick }: ItemProps) {
  const { t } = useTranslation();
  return (
    <button
      className="filter"
      aria-pressed={pressed}
      title={unread ? t('inbox.unreadOf', { name, unread, count: stories }) : name}
      onClick={onClick}
    >
      {Icon ? (
        <Icon size={14} aria-hidden />
      ) : (
        color !== undefined && <i className="dot" data-color={color ?? undefined} />
      )}
      <span>{name}</span>
      {unread ? <b>{count(unread)}</b> : <small>{stories !== undefined && count(stories)}</small>}
    </button>
  );
}

const unreadOf = (query: string) => allOf(query, 'is:unread is:unreviewed');

/** The analyst's own tags come first, each group apart, and the starter topics last. Within each, the most used lead. */
function inSections(tags: Tag[], stories: Map<string, number>, { own, starters }: Record<'own' | 'starters', string>) {
  const used = (tag: Tag) => stories.get(tag.name) ?? 0;
  const ordered = tags
    .filter((tag) => !tag.starter || used(tag) > 0)
    .sort(
      (a, b) =>
        Number(a.starter ?? 0) - Number(b.starter ?? 0) ||
        Number(!a.group) - Number(!b.group) ||
        a.group.localeCompare(b.group) ||
        used(b) - used(a),
    );
  const titleOf = (tag: Tag) => (tag.starter ? starters : tag.group || own);
  return [...new Set(ordered.map(titleOf))].map(
    (title) => [title, ordered.filter((tag) => titleOf(tag) === title)] as const,
  );
}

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

export function Sidebar({ overview, byEvent }: { overview: Overview; byEvent: boolean }) {
  const { t } = useTranslation();
  const {
    place: { filter },
    go,
  } = useNavigation();
  const [editing, setEditing] = useState<SavedView>();
  const views = useCall('savedViews', {}).data ?? [];
  const hasVisited = Boolean(useLastLooked());
  const bases = [...(hasVisited ? [NEW] : []), ...Object.values(LISTS), ...views.map(({ query }) => query)];
  const queries = [...bases, ...bases.filter((base) => !WITH_TOTAL_ONLY.includes(base)).map(unreadOf)];
  const unit = byEvent ? 'events' : 'stories';
  const totals = useCall('counts', { queries, unit }).data;
  const tallies = useCall('tallies', { query: filter.base, unit }).data;
  const unreadTallies = useCall('tallies', { query: unreadOf(filter.base), unit }).data;
  const tags = useCall('tags', {}).data ?? [];
  const [tagged, unreadTagged] = [new Map(tallies?.tags), new Map(unreadTallies?.tags)];
  const refresh = useRefresh();
  const refreshing = useJob('refresh') !== undefined;

  const narrow = (change: Partial<Filter>) => go({ filter: { ...filter, ...change } });
  const list = (name: string, base: string, icon: LucideIcon) => (
    <Item
      key={name}
      name={name}
      icon={icon}
      stories={totals?.[queries.indexOf(base)]}
      unread={WITH_TOTAL_ONLY.includes(base) ? undefined : totals?.[queries.indexOf(unreadOf(base))]}
      pressed={filter.base === base}
      onClick={() => go({ filter: { ...EVERYTHING, base } })}
    />
  );
  const terms = (
    part: 'source' | 'company',
    field: 'from' | 'folder' | 'company',
    counted: [string, number][] = [],
    unreadCounts?: [string, number][],
    icon?: LucideIcon,
  ) => {
    const unread = new Map(unreadCounts);
    return counted.map(([name, stories]) => {
      const term = termFor(field, name);
      return (
        <Item
          key={term}
          name={name}
          icon={icon}
          stories={stories}
          unread={unread.get(name)}
          pressed={filter[part] === term}
          onClick={() => narrow({ [part]: filter[part] === term ? '' : term })}
        />
      );
    });
  };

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
      {hasVisited && (
        <div className="saved-view">
          {list(t('lists.new'), NEW, ArrowDownToLine)}
          <span title={t('commands.catchUp')}>
            <Button variant="quiet" icon={Check} aria-label={t('commands.catchUp')} onPress={catchUp} />
          </span>
        </div>
      )}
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
      {inSections(tags, tagged, { own: t('views.tags'), starters: t('inbox.starterTopics') }).map(([title, some]) => (
        <Section key={title} title={title}>
          {some.map(({ name, color }) => (
            <Item
              key={name}
              name={name}
              color={color}
              stories={tagged.get(name)}
              unread={unreadTagged.get(name)}
              pressed={filter.tags.includes(name)}
              onClick={(event) => toggleTag(name, event)}
            />
          ))}
        </Section>
      ))}
      <Section title={t('views.companies')}>
        {terms('company', 'company', tallies?.companies, unreadTallies?.companies, Building2)}
      </Section>
      <Section title={t('views.sources')}>
        {[
          ...terms('source', 'folder', folders, unreadTallies?.folders, Folder),
          ...terms('source', 'from', tallies?.sources, unreadTallies?.sources),
        ]}
      </Section>
      {editing && <ViewDialog view={editing} onClose={() => setEditing(undefined)} />}
    </aside>
  );
}
