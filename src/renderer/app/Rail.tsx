import {
  Brain,
  Building2,
  FileText,
  Gauge,
  Inbox,
  ListChecks,
  Newspaper,
  NotebookPen,
  TrendingUp,
  Rss,
  Settings,
  Tags,
  Waypoints,
} from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { DAILY_VIEWS, OTHER_VIEWS, type View } from '../../shared/bridge';
import { keysOf } from '../commands/registry';
import { useNavigation } from './navigation';

const ICONS = {
  today: Newspaper,
  trends: TrendingUp,
  companies: Building2,
  inbox: Inbox,
  note: NotebookPen,
  review: ListChecks,
  sources: Rss,
  tags: Tags,
  graph: Waypoints,
  models: Brain,
  quality: Gauge,
  reports: FileText,
  settings: Settings,
};

export function Rail() {
  const { t } = useTranslation();
  const { place, go } = useNavigation();
  const link = (view: View) => {
    const Icon = ICONS[view];
    return (
      <button
        key={view}
        title={keysOf(view)[0]}
        aria-current={view === place.view ? 'page' : undefined}
        onClick={() => go({ view })}
      >
        <Icon size={18} strokeWidth={1.75} aria-hidden />
        {t(`views.${view}`)}
      </button>
    );
  };
  return (
    <nav className="rail" aria-label={t('views.all')}>
      {DAILY_VIEWS.map(link)}
      <hr />
      {OTHER_VIEWS.map(link)}
    </nav>
  );
}
