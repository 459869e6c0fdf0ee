import { CircleCheck, SearchX } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type MouseEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { Action, Listing } from '../../shared/triage';
import { useNavigation } from '../app/navigation';
import { wantedTerms } from '../../shared/query/compose';
import { parseQuery } from '../../shared/query/parse';
import { Reader } from '../article/Reader';
import { TagPicker } from '../article/TagPicker';
import { useFlashes } from '../article/use-flashes';
import { useTriage } from '../article/use-triage';
import { useCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { change, markOpened, offerUndo } from '../common/changes';
import { EmptyState } from '../common/EmptyState';
import { ResizablePane } from '../common/ResizablePane';
import { api } from '../common/service';
import { useSought } from '../search/use-sought';
import { ArticleList } from './ArticleList';
import { EVERYTHING, LISTS } from './filter';
import { SelectionBar } from './SelectionBar';
import { useRows } from './use-rows';
import type { Selection } from './use-selection';

const PAGE_ROWS = 20;
/** More than this are not one event, but a slip after selecting everything. */
const MOST_JOINED = 50;

function NoRows({ query }: { query: string }) {
  const { t } = useTranslation();
  const { show } = useNavigation();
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

/** The list and the reader for one query. */
export function Desk({ listing, selection, start }: { listing: Listing; selection: Selection; start?: number }) {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const { query, events } = listing;
  const rows = useRows(listing, start);
  const { keys, index, open } = rows;
  const isSelecting = selection.keys.size > 0;
  const clear = () => selection.select([]);
  const flashes = useFlashes(open, events, rows.follow);
  const sought = useSought(query);

  // A row that the analyst has just marked unread must stay so when they move on.
  const [last] = useState<{ visited?: number }>({});
  function visit(key: number | undefined) {
    if (key === undefined) return;
    rows.keep(key);
    if (key !== last.visited) markOpened(key, events);
    Object.assign(last, { visited: key });
  }
  const visitStart = useEffectEvent(() => visit(start));
  useEffect(() => visitStart(), []);
  const moveTo = (wanted: number) => visit(rows.moveTo(wanted));

  function onAct(action: Action) {
    const archiving = action.type === 'mark' && action.mark === 'archived';
    if (archiving) rows.archive(isSelecting ? selection.keys : [open!]);
    if (isSelecting && (archiving || action.type === 'note')) clear();
    // The change takes its turn just after this call.
    if (isSelecting) return queueMicrotask(rows.follow);
    rows.keep(open!);
    if (action.type === 'mark' && action.mark === 'read') Object.assign(last, { visited: open });
    if (action.type === 'review') visit(open);
    if (archiving || action.type === 'review') moveTo(index + 1);
  }
  const triage = useTriage({
    article: flashes.open,
    events,
    listedBy: wantedTerms(parseQuery(query)).flatMap((term) => (term.type === 'tag' ? term.value : [])),
    selection: isSelecting ? selection : undefined,
    onAct,
  });

  async function report() {
    const from = isSelecting ? { query: '', keys: await selection.allKeys() } : { query, also: rows.strays() };
    go({ view: 'reports', report: from });
  }

  function join() {
    change(async () => {
      const joined = await selection.allKeys();
      await api.joinEvents({ keys: joined });
      offerUndo(t('event.joined', { count: joined.length }));
    });
    clear();
    rows.follow();
  }

  function onClick(key: number, { shiftKey, ctrlKey, metaKey }: MouseEvent) {
    const at = keys.indexOf(key);
    if (ctrlKey || metaKey) selection.toggle(key);
    else if (shiftKey) selection.select(keys.slice(Math.min(at, index), Math.max(at, index) + 1));
    else {
      clear();
      moveTo(at);
    }
  }

  const step = (by: number) => () => (visit(open), moveTo(index + by));
  const selectAll = () => selection.selectAll(keys);
  const canJoin = events && selection.keys.size > 1 && selection.keys.size <= MOST_JOINED;
  useCommands({
    next: step(1),
    previous: step(-1),
    pageDown: step(PAGE_ROWS),
    pageUp: step(-PAGE_ROWS),
    first: step(-Infinity),
    last: step(Infinity),
    select: open !== undefined && (() => (rows.keep(open), selection.toggle(open))),
    selectAll: open !== undefined && selectAll,
    clear: isSelecting && clear,
    join: canJoin && join,
    report: () => void report(),
  });

  if (rows.isLoaded && keys.length === 0) return <NoRows query={query} />;
  return (
    <div className="inbox-panes">
      <div className="list-pane">
        <ArticleList
          listing={listing}
          keys={keys}
          open={open}
          sought={sought}
          selected={selection.keys}
          onClick={onClick}
          onNearEnd={rows.loadMore}
        />
        {rows.held > 0 && (
          <button className="held-rows" onClick={step(-Infinity)}>
            {t('inbox.held', { count: rows.held })}
          </button>
        )}
        {isSelecting && (
          <SelectionBar
            selection={selection}
            triage={triage}
            onReport={() => void report()}
            onJoin={canJoin ? join : undefined}
            onSelectAll={selectAll}
          />
        )}
      </div>
      <ResizablePane name="reader-pane" label={t('inbox.readerWidth')} edge="left">
        {flashes.open !== undefined && (
          <div inert={isSelecting}>
            <Reader
              key={flashes.open}
              articleKey={flashes.open}
              triage={triage}
              flashes={flashes}
              sought={sought}
              isRanked={listing.sort === 'priority'}
            />
          </div>
        )}
      </ResizablePane>
      <TagPicker triage={triage} />
    </div>
  );
}
