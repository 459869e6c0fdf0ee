import { Suspense, useCallback, useEffect, useMemo, useState, type ComponentType } from 'react';
import type { View } from '../../shared/bridge';
import type { Overview } from '../../shared/contract';
import { messageOf } from '../../shared/problem';
import { JobProgress } from '../common/JobProgress';
import { useCall } from '../common/service';
import { CompaniesView } from '../companies/CompaniesView';
import { EVERYTHING, INBOX } from '../inbox/filter';
import { InboxView } from '../inbox/InboxView';
import { Welcome } from '../inbox/Welcome';
import { NoteView } from '../notes/NoteView';
import { ReportsView } from '../reports/ReportsView';
import { ReviewView } from '../review/ReviewView';
import { SettingsView } from '../settings/SettingsView';
import { ImportProvider } from '../sources/ImportProvider';
import { SourcesView } from '../sources/SourcesView';
import { TagsView } from '../tags/TagsView';
import { TodayView } from '../today/TodayView';
import { TrendsView } from '../trends/TrendsView';
import { CannotOpen } from './CannotOpen';
import { GeneralCommands } from './GeneralCommands';
import { loadedLater } from './loaded-later';
import { Navigation, type Place } from './navigation';
import { Notices } from './Notices';
import { Rail } from './Rail';
import './app.css';

// The views that draw bring large libraries, which the first screen need not wait for.
const VIEWS: Record<View, ComponentType<{ overview: Overview }>> = {
  today: TodayView,
  trends: TrendsView,
  companies: CompaniesView,
  inbox: InboxView,
  note: NoteView,
  review: ReviewView,
  sources: SourcesView,
  tags: TagsView,
  graph: loadedLater(async () => (await import('../graph/GraphView')).GraphView),
  models: loadedLater(async () => (await import('../models/ModelsView')).ModelsView),
  quality: loadedLater(async () => (await import('../quality/QualityView')).QualityView),
  reports: ReportsView,
  settings: SettingsView,
};

function JobBar({ view }: { view: View }) {
  // The Models view shows trainings in full, and a refresh is too frequent to move the page for.
  const jobs = useCall('jobs', {}).data?.filter(({ kind }) =>
    kind === 'refresh' ? view === 'sources' : !['train', 'compare'].includes(kind) || view !== 'models',
  );
  return jobs?.map((job) => (
    <footer key={job.kind} className="job-bar">
      <JobProgress job={job} />
    </footer>
  ));
}

function usePlace(hasNews: boolean) {
  // A notification that opens the window names its view in the address.
  const [place, setPlace] = useState<Place>({
    view: hasNews && !location.hash ? 'today' : 'inbox',
    filter: location.hash ? { ...EVERYTHING, base: decodeURIComponent(location.hash.slice(1)) } : INBOX,
  });
  const go = useCallback(
    (change: Partial<Place>) =>
      setPlace((old) => ({
        ...(change.view ? { view: old.view, filter: old.filter, model: old.model } : old),
        ...(change.filter && { article: undefined, back: undefined }),
        ...change,
      })),
    [],
  );
  useEffect(
    () =>
      window.tagwire.listen(
        (event) => event.type === 'show' && go({ view: 'inbox', filter: { ...EVERYTHING, base: event.query } }),
      ),
    [go],
  );
  return useMemo(() => ({ place, go }), [place, go]);
}

export function App() {
  const { data: overview, error } = useCall('overview', {}, { quiet: true });
  if (error && (!overview || messageOf(error).code === 'libraryDamaged'))
    return <CannotOpen cause={messageOf(error)} />;
  return overview && <OpenLibrary overview={overview} />;
}

function OpenLibrary({ overview }: { overview: Overview }) {
  const navigation = usePlace(overview.articles > 0);
  const { view } = navigation.place;
  const Current = view === 'today' && overview.articles === 0 ? Welcome : VIEWS[view];
  return (
    <Navigation value={navigation}>
      <ImportProvider overview={overview}>
        <div className="app">
          <Rail />
          <main>
            <Suspense fallback={<div className="page" />}>
              <Current overview={overview} />
            </Suspense>
            <JobBar view={view} />
          </main>
        </div>
        <GeneralCommands />
        <Notices />
      </ImportProvider>
    </Navigation>
  );
}
