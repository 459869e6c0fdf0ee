import { ArrowLeft, Bookmark, FileText, FileUp } from 'lucide-react';
import { useDeferredValue, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { useNavigation } from '../app/navigation';
import { availableCommands, useCommands } from '../commands/registry';
import { Backlog } from '../common/Backlog';
import { Button } from '../common/Button';
import { ResizablePane } from '../common/ResizablePane';
import { useCall, useJob } from '../common/service';
import { QueryReading } from '../search/QueryReading';
import { SearchBox } from '../search/SearchBox';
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

export function InboxView({ overview }: { overview: Overview }) {
  const { t } = useTranslation();
  const {
    place: { filter, article, back },
    go,
  } = useNavigation();
  const query = useDeferredValue(queryOf(filter));
  const stories = useCall('counts', { queries: [query] }, { fresh: true }).data?.[0];
  const arrangement = useArrangement(query);
  const { listing } = arrangement;
  const events = useCall('counts', listing.events ? { queries: [query], unit: 'events' } : null, { fresh: true })
    .data?.[0];
  const selection = useSelection(listing);
  const [saving, setSaving] = useState(false);
  const searchBox = useRef<HTMLInputElement>(null);
  const startImport = useImport();
  const importing = useJob('import') !== undefined;
  const setText = (text: string) => go({ filter: { ...filter, text } });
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
          <SearchBox ref={searchBox} value={filter.text} onChange={setText} />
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
        <QueryReading text={filter.text} onChange={setText} />
        <NextStep overview={overview} />
        <Desk key={JSON.stringify([listing, article])} listing={listing} selection={selection} start={article} />
      </div>
      {saving && <ViewDialog view={{ query }} onClose={() => setSaving(false)} />}
    </div>
  );
}
