import { CircleCheck, SearchX } from 'lucide-react';
import { useMemo, useState, type MouseEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { wantedTerms } from '../../shared/query/compose';
import { parseQuery } from '../../shared/query/parse';
import type { Action } from '../../shared/triage';
import { useNavigation } from '../app/navigation';
import { Reader } from '../article/Reader';
import { TagPicker } from '../article/TagPicker';
import { useTriage } from '../article/use-triage';
import { useCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { useReversedStory } from '../common/changes';
import { notifyFailure } from '../common/notices';
import { EmptyState } from '../common/EmptyState';
import { api, inTurn } from '../common/service';
import { ArticleList } from './ArticleList';
import { EVERYTHING, LISTS } from './filter';
import { SelectionBar } from './SelectionBar';
import { useStories } from './use-stories';

const PAGE_ROWS = 8;

/** The list and the reader for one query. */
export function Desk({ query, stories, watchedFirst }: { query: string; stories?: number; watchedFirst: boolean }) {
  const { t } = useTranslation();
  const { go, show } = useNavigation();
  const { keys: loaded, keptKeys, strayKeys, keep, release, loadMore } = useStories(query, watchedFirst);
  const keys = loaded ?? [];
  const [cursor, setCursor] = useState<{ key?: number; index: number }>({ index: 0 });
  const [selected, setSelected] = useState<number[] | 'all'>([]);
  const [selectedAt, setSelectedAt] = useState(0);
  const [returningTo, setReturningTo] = useState<number>();
  useReversedStory(setReturningTo);
  // If the open story has left the list, the next one has taken its place.
  const index = keys.includes(cursor.key!) ? keys.indexOf(cursor.key!) : Math.min(cursor.index, keys.length - 1);
  const open = keys[index];
  // News that arrives above it must not change what the next key acts on.
  if (open !== undefined && open !== cursor.key) setCursor({ key: open, index });
  if (keys.includes(returningTo!)) {
    setCursor({ key: returningTo, index });
    setReturningTo(undefined);
  }
  const selection =
    selected === 'all'
      ? { query, also: keptKeys(), arrivedBy: selectedAt }
      : selected.length > 0
        ? { keys: selected }
        : undefined;
  const sought = useMemo(
    () => wantedTerms(parseQuery(query)).flatMap((term) => (term.type === 'text' ? term.value : [])),
    [query],
  );

  const [visited] = useState(() => new Set<number>());
  function markRead(key: number) {
    keep(key);
    if (!visited.has(key)) void inTurn('changes', () => api.opened({ article: key })).catch(notifyFailure);
    visited.add(key);
  }

  function moveTo(wanted: number) {
    const to = Math.max(0, Math.min(keys.length - 1, wanted));
    if (keys[to] === undefined) return;
    setCursor({ key: keys[to], index: to });
    setReturningTo(undefined);
    markRead(keys[to]);
  }

  function onAct(action: Action) {
    const archiving = action.type === 'mark' && action.mark === 'archived';
    if (action.type === 'note') setSelected([]);
    if (selection && archiving) {
      release(selected === 'all' ? undefined : selected);
      setSelected([]);
    }
    if (selection) return;
    keep(open!);
    if (action.type === 'mark' && action.mark === 'read') visited.add(open!);
    if (archiving || action.type === 'review') moveTo(index + 1);
    if (archiving) release([open!]);
  }

  const triage = useTriage({ article: open, selection, onAct });
  const picked = selected === 'all' ? keys : selected;
  const toggle = (key: number) =>
    setSelected(picked.includes(key) ? picked.filter((other) => other !== key) : [...picked, key]);
  const report = () =>
    go({
      view: 'reports',
      report: selection && 'keys' in selection ? { query: '', keys: selection.keys } : { query, also: strayKeys() },
    });

  function selectAll() {
    setSelected('all');
    setSelectedAt(Date.now());
  }

  function onClick(key: number, { shiftKey, ctrlKey, metaKey }: MouseEvent) {
    const at = keys.indexOf(key);
    if (ctrlKey || metaKey) toggle(key);
    else if (shiftKey) setSelected(keys.slice(Math.min(at, index), Math.max(at, index) + 1));
    else {
      setSelected([]);
      moveTo(at);
    }
  }

  const step = (rows: number) => () => (open !== undefined && markRead(open), moveTo(index + rows));
  useCommands({
    next: step(1),
    previous: step(-1),
    pageDown: step(PAGE_ROWS),
    pageUp: step(-PAGE_ROWS),
    first: step(-Infinity),
    last: step(Infinity),
    select: open !== undefined && (() => toggle(open)),
    selectAll: open !== undefined && selectAll,
    clear: selection && (() => setSelected([])),
    report,
  });

  if (loaded?.length === 0) {
    const isDone = query !== LISTS.starred && Object.values(LISTS).includes(query);
    return (
      <EmptyState
        icon={isDone ? CircleCheck : SearchX}
        title={t(isDone ? 'inbox.done' : 'inbox.noMatch')}
        text={t(isDone ? 'inbox.doneHint' : 'inbox.noMatchHint')}
      >
        <Button onPress={() => show(EVERYTHING)}>{t('inbox.showAll')}</Button>
      </EmptyState>
    );
  }
  return (
    <>
      {selection && (
        <SelectionBar
          stories={selected === 'all' ? stories : selected.length}
          triage={triage}
          onReport={report}
          onSelectAll={selected === 'all' ? undefined : selectAll}
          onClear={() => setSelected([])}
        />
      )}
      <div className="inbox-panes">
        <ArticleList
          keys={keys}
          open={open}
          isSelected={(key) => selected === 'all' || selected.includes(key)}
          onClick={onClick}
          onNearEnd={loadMore}
        />
        {open !== undefined && (
          <div className="reader-pane" inert={Boolean(selection)}>
            <Reader key={open} articleKey={open} triage={triage} sought={sought} />
          </div>
        )}
      </div>
      <TagPicker triage={triage} />
    </>
  );
}
