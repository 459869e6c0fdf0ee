import { Brain, Gauge, Inbox, Settings, Tags } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useNavigation } from './navigation';

const ITEMS = [
  ['inbox', Inbox],
  ['models', Brain],
  ['quality', Gauge],
  ['settings', Settings],
] as const;

export function Rail() {
  const { t } = useTranslation();
  const { place, go } = useNavigation();
  return (
    <nav className="rail" aria-label={t('views.all')}>
      <span className="logo">
        <Tags size={18} aria-hidden />
      </span>
      {ITEMS.map(([view, Icon]) => (
        <button key={view} aria-current={view === place.view ? 'page' : undefined} onClick={() => go({ view })}>
          <Icon size={19} strokeWidth={1.75} aria-hidden />
          {t(`views.${view}`)}
        </button>
      ))}
    </nav>
  );
}
