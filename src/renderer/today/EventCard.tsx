import { Archive, ThumbsDown, NotebookPen, Star } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import type { EventRow, Reason } from '../../shared/events';
import { keysOf, labelOf } from '../commands/registry';
import { languageOf, shortTime } from '../common/format';
import { NoteMark } from '../notes/NoteMark';
import { Reasons } from './Reasons';
import type { EventCommand } from './use-event-commands';

const TOOLS = { star: Star, addToNote: NotebookPen, less: ThumbsDown, archive: Archive };
/** Fewer related events than this are not what has raised it. */
const RELATED_FROM = 5;

interface Props {
  row: EventRow;
  reasons?: Reason[];
  /** How many other events tell the same story. */
  related?: number;
  /** The opening of its text, for the events that lead the page. */
  summary?: string;
  isCurrent: boolean;
  onPoint: () => void;
  onOpen: () => void;
  onCommand: (command: EventCommand) => void;
}

export function EventCard({ row, reasons, related = 0, summary, isCurrent, onPoint, onOpen, onCommand }: Props) {
  const { t } = useTranslation();
  const holder = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isCurrent) holder.current?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  const isDone = row.read || row.archived || row.lowered;
  // The card shows already how widely it is carried, and whether it is starred. A company's name is the last to be cut off.
  const personal = reasons
    ?.filter(({ kind }) => kind !== 'carried' && kind !== 'starred')
    .sort((a, b) => Number(b.kind === 'watchlist') - Number(a.kind === 'watchlist'));

  return (
    <li ref={holder} className={`event-card${isDone ? ' done' : ''}`} aria-current={isCurrent} onFocus={onPoint}>
      <button
        type="button"
        className="event-headline"
        lang={languageOf(row.headline)}
        title={row.headline}
        onClick={onOpen}
      >
        <span>{row.headline}</span>
      </button>
      {summary && (
        <p className="event-summary" lang={languageOf(summary)}>
          {summary}
        </p>
      )}
      <div className="event-facts">
        {row.starred && <Star className="starred" size={12} role="img" aria-label={t('lists.starred')} />}
        {row.archived && <Archive size={12} role="img" aria-label={t('front.archived')} />}
        {row.updated && <b className="is-updated">{t('front.updated')}</b>}
        <time dateTime={row.time}>{shortTime(row.time)}</time>
        <span className="carriers" title={row.sources.join('\n')}>
          {row.sources.length > 1 ? t('reasons.sources', { count: row.sources.length }) : row.sources[0]}
          {row.flashes > row.sources.length && ` · ${t('reasons.flashes', { count: row.flashes })}`}
        </span>
        {related >= RELATED_FROM && <span>{t('reasons.related', { count: related })}</span>}
        <NoteMark article={row.key} />
        <Reasons reasons={personal} />
        <span className="event-tools">
          {(Object.keys(TOOLS) as EventCommand[]).map((command) => {
            const Icon = TOOLS[command];
            return (
              <button
                key={command}
                type="button"
                tabIndex={-1}
                aria-label={labelOf(command)}
                title={`${labelOf(command)} (${keysOf(command)[0]})`}
                onClick={() => onCommand(command)}
              >
                <Icon size={14} aria-hidden />
              </button>
            );
          })}
        </span>
      </div>
    </li>
  );
}
