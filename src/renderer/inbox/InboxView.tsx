import { ArrowLeft, Bookmark, FileText, FileUp, Search } from 'lucide-react';
import { useDeferredValue, useRef, useState, type KeyboardEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { useNavigation } from '../app/navigation';
import { availableCommands, useCommands } from '../commands/registry';
import { Backlog } from '../common/Backlog';
import { Button } from '../common/Button';
import { ResizablePane } from '../common/ResizablePane';
import { useCall, useJob } from '../common/service';
import { useImport } from '../sources/ImportProvider';
import { Arrangement, useArrangement } from './Arrangement';
import { Desk } from './Desk';
import { ExportMenu } from './ExportMenu';
import { queryOf } from './filter';
import { FilterChips } from './FilterChips';
import { NextStep } from './NextStep';
import { Sidebar } from './Sidebar';
import { useSelection } from './use-selection';
import { ViewDialog } from './ViewDialog';
import { Welcome } from './Welcome';
import './inbox.css';

const MOST_TYPED_CHARACTERS = 1000;

/** Hands the keys back to the list. */
function leaveOnEnter({ key, nativeEvent, currentTarget }: KeyboardEvent<HTMLInputElement>) {
  if (nativeEvent.isComposing || !['Enter', 'Escape', 'ArrowDown'].includes(key)) return;
  nativeEvent.preventDefault();
  currentTarget.blur();
}

export function InboxView({ overview }: { overview: Overview }) {
  const { t } = useTranslation();
  const {
    place: { filter, article, back },
    go,
  } = useNavigation();
  const query = useDeferredValue(queryOf(filter));
  const stories = useCall('countStories', { queries: [query] }, { fresh: true }).data?.[0];
  const arrangement = useArrangement(query);
  const { listing } = arrangement;
  const events = useCall('countEvents', listing.events ? { queries: [query] } : null, { fresh: true }).data?.[0];
  const selection = useSelection(listing);
  const [saving, setSaving] = useState(false);
  const searchBox = useRef<HTMLInputElement>(null);
  const startImport = useImport();
  const importing = useJob('import') !== undefined;
  useCommands({
    search: () => searchBox.current?.select(),
    saveView: () => setSaving(true),
    back: back && (() => go(back)),
  });

  if (overview.articles === 0) return <Welcome />;
  return (
    <div className="inbox">
      <ResizablePane name="sidebar-pane" label={t('inbox.sidebarWidth')} edge="right">
        <Sidebar overview={overview} byEvent={listing.events} />
      </ResizablePane>
      <div className="inbox-main">
        <header className="toolbar">
          {back && (
            <Button icon={ArrowLeft} onPress={() => go(back)}>
              {t('commands.back')}
            </Button>
          )}
          <label className="search">
            <Search size={15} aria-hidden />
            <input
              ref={searchBox}
              type="search"
              aria-label={t('inbox.search')}
              placeholder={t('inbox.searchHint')}
              maxLength={MOST_TYPED_CHARACTERS}
              value={filter.text}
              onChange={({ target }) => go({ filter: { ...filter, text: target.value } })}
              onKeyDown={leaveOnEnter}
            />
          </label>
          <span className="hint">
            {events !== undefined && events !== stories && `${t('inbox.events', { count: events })} · `}
            {stories !== undefined && t('inbox.count', { count: stories })}
          </span>
          <Button icon={FileUp} isDisabled={importing} onPress={() => startImport('articles')}>
            {t('import.action')}
          </Button>
          <ExportMenu query={query} keys={[...selection.keys]} isDisabled={stories === 0 || !selection.isComplete} />
          <Button icon={FileText} onPress={() => availableCommands().get('report')?.()}>
            {t('inbox.report')}
          </Button>
        </header>
        <FilterChips>
          <Backlog />
          <span className="list-tools">
            <Arrangement {...arrangement} />
            <Button variant="quiet" icon={Bookmark} onPress={() => setSaving(true)}>
              {t('commands.saveView')}
            </Button>
          </span>
        </FilterChips>
        <NextStep overview={overview} />
        <Desk key={JSON.stringify([listing, article])} listing={listing} selection={selection} start={article} />
      </div>
      {saving && <ViewDialog view={{ query }} onClose={() => setSaving(false)} />}
    </div>
  );
}
