import { Brain, FileText, Gauge, Inbox, ListChecks, Rss, Settings, Tag, Tags, Waypoints } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { VIEWS } from '../../shared/bridge';
import { useNavigation } from './navigation';

const ICONS = {
  inbox: Inbox,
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
  return (
    <nav className="rail" aria-label={t('views.all')}>
      <span className="logo">
        <Tag size={17} aria-hidden />
      </span>
      {VIEWS.map((view) => [view, ICONS[view]] as const).map(([view, Icon]) => (
        <button key={view} aria-current={view === place.view ? 'page' : undefined} onClick={() => go({ view })}>
          <Icon size={19} strokeWidth={1.75} aria-hidden />
          {t(`views.${view}`)}
        </button>
      ))}
    </nav>
  );
}
