import { CircleAlert } from 'lucide-react';
import { useMemo, useState, type ComponentType } from 'react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { messageOf } from '../../shared/problem';
import { EmptyState } from '../common/EmptyState';
import { JobProgress } from '../common/JobProgress';
import { useCall } from '../common/service';
import { InboxView } from '../inbox/InboxView';
import { translateMessage } from '../locales';
import { ModelsView } from '../models/ModelsView';
import { QualityView } from '../quality/QualityView';
import { SettingsView } from '../settings/SettingsView';
import { ImportProvider } from '../transfer/ImportProvider';
import { EVERYTHING, Navigation, type Place, type View } from './navigation';
import { Notices } from './Notices';
import { Rail } from './Rail';
import './app.css';

const VIEWS: Record<View, ComponentType<{ overview: Overview }>> = {
  inbox: InboxView,
  models: ModelsView,
  quality: QualityView,
  settings: SettingsView,
};

function JobBar({ view }: { view: View }) {
  // The Models view shows a training in full.
  const jobs = useCall('jobs', {}).data?.filter(({ kind }) => kind !== 'train' || view !== 'models');
  return jobs?.map((job) => (
    <footer key={job.kind} className="job-bar">
      <JobProgress job={job} />
    </footer>
  ));
}

export function App() {
  const { t } = useTranslation();
  const { data: overview, error } = useCall('overview', {});
  const [place, setPlace] = useState<Place>({ view: 'inbox', filter: EVERYTHING });
  const navigation = useMemo(
    () => ({ place, go: (change: Partial<Place>) => setPlace((old) => ({ ...old, ...change })) }),
    [place],
  );
  const Current = VIEWS[place.view];

  if (!overview)
    return error && <EmptyState icon={CircleAlert} title={t('cannotOpen')} text={translateMessage(messageOf(error))} />;
  return (
    <Navigation value={navigation}>
      <ImportProvider>
        <div className="app">
          <Rail />
          <main>
            <Current overview={overview} />
            <JobBar view={place.view} />
          </main>
        </div>
        <Notices />
      </ImportProvider>
    </Navigation>
  );
}
