import { Building2, Tag } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Trend, Trends } from '../../shared/events';
import { languageOf } from '../common/format';
import './trends.css';

const ICONS = { tag: Tag, company: Building2, term: undefined };

interface Props {
  trends: Trends;
  /** The query of the one that the cursor is at. */
  current: unknown;
  withHeadlines?: boolean;
  onPick: (query: string) => void;
}

const History = ({ history }: Pick<Trend, 'history'>) => (
  <span className="history" aria-hidden>
    {history.map((events, i) => (
      <i key={i} style={{ height: `${(100 * events) / Math.max(...history)}%` }} />
    ))}
  </span>
);

export function TrendList({ trends: { compared, rising }, current, withHeadlines, onPick }: Props) {
  const { t } = useTranslation();
  if (rising.length === 0) return <p className="hint">{t(compared > 0 ? 'trends.none' : 'trends.noHistory')}</p>;
  return (
    <ul className="trend-list">
      {rising.map(({ kind, name, query, events, usual, history, headline }) => {
        const [Icon, level] = [ICONS[kind], { count: events, usual: Math.round(usual) }];
        return (
          <li key={query}>
            <button
              ref={query === current ? (button) => button?.scrollIntoView({ block: 'nearest' }) : undefined}
              type="button"
              aria-current={query === current}
              title={`${t('trends.levelHint', level)}\n${headline}`}
              onClick={() => onPick(query)}
            >
              {Icon && <Icon size={12} role="img" aria-label={t(`trends.kinds.${kind as 'tag' | 'company'}`)} />}
              <b className="clipped" lang={languageOf(name)}>
                {name}
              </b>
              <small>{t('trends.level', level)}</small>
              <History history={history} />
              {withHeadlines && (
                <span className="hint clipped" lang={languageOf(headline)}>
                  {headline}
                </span>
              )}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
