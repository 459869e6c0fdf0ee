import { useVirtualizer } from '@tanstack/react-virtual';
import { Building2, CheckCheck, CircleCheck, Copy, Star, StickyNote } from 'lucide-react';
import { memo, useEffect, useRef, type MouseEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { Article } from '../../shared/articles';
import { Chip, tagsOf, useTagColors } from '../article/Chips';
import { languageOf, wallClock } from '../common/format';
import { useCall } from '../common/service';

const ROW_HEIGHT = 86;
const PAGE = 20;
/** Nearer than this, a date needs no year. */
const RECENT_MS = 180 * 86_400_000;

const isRecent = (published: string) => Math.abs(Date.now() - Date.parse(published)) < RECENT_MS;
const rowId = (key: number) => `article-${key}`;

const Row = memo(({ article }: { article: Article }) => {
  const { t } = useTranslation();
  const colors = useTagColors();
  const { title, body, source, published, companies, copies, read, reviewed, starred, note, updated } = article;
  const headline = title || body.slice(0, 200);
  const tags = tagsOf(article).filter(({ state }) => state !== 'rejected');
  const icon = (Icon: typeof Star, label: string) => <Icon size={12} role="img" aria-label={label} />;
  return (
    <>
      <div className="row-meta">
        <span className="row-source">{source}</span>
        {copies > 0 && (
          <span>
            {icon(Copy, t('inbox.copies'))}
            {copies + 1}
          </span>
        )}
        {updated && <span>{t('reader.updated')}</span>}
        <span className="row-marks">
          {note && icon(StickyNote, t('states.noted'))}
          {starred && icon(Star, t('lists.starred'))}
          {reviewed && icon(CheckCheck, t('states.reviewed'))}
          {published && (
            <time>
              {wallClock(
                published,
                isRecent(published)
                  ? { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', hourCycle: 'h23' }
                  : { dateStyle: 'medium' },
              )}
            </time>
          )}
        </span>
      </div>
      <div className={read || reviewed ? 'row-title' : 'row-title unread'} lang={languageOf(headline)}>
        {headline || t('reader.empty')}
      </div>
      <div className="chips">
        {companies.map((name) => (
          <span key={name} className="chip company">
            <Building2 size={11} aria-hidden />
            {name}
          </span>
        ))}
        {tags.map((tag) => (
          <Chip key={tag.name} tag={tag} color={colors.get(tag.name)} />
        ))}
        {tags.length === 0 && title && (
          <span className="excerpt" lang={languageOf(headline)}>
            {body.slice(0, 200)}
          </span>
        )}
      </div>
    </>
  );
});

interface Props {
  keys: number[];
  open?: number;
  isSelected: (key: number) => boolean;
  onClick: (key: number, event: MouseEvent) => void;
  onNearEnd: () => void;
}

export function ArticleList({ keys, open, isSelected, onClick, onNearEnd }: Props) {
  const { t } = useTranslation();
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- The React Compiler is not in use.
  const list = useVirtualizer({
    count: keys.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  const rows = list.getVirtualItems();
  const [first, last] = [rows[0]?.index ?? 0, rows.at(-1)?.index ?? 0];
  const pages = keys.slice(Math.floor(first / PAGE) * PAGE, (Math.floor(last / PAGE) + 1) * PAGE);
  const articles = new Map(useCall('articles', { keys: pages }).data?.map((article) => [article.key, article]));

  const openIndex = keys.indexOf(open!);
  useEffect(() => {
    if (openIndex >= 0) list.scrollToIndex(openIndex);
  }, [list, openIndex]);
  useEffect(() => {
    if (last + 2 * PAGE > keys.length) onNearEnd();
  });

  return (
    <div
      ref={scroller}
      className="article-list"
      role="listbox"
      tabIndex={0}
      aria-multiselectable
      aria-label={t('inbox.articles')}
      aria-activedescendant={rows.some(({ index }) => index === openIndex) ? rowId(open!) : undefined}
    >
      <div style={{ height: list.getTotalSize() }}>
        {rows.map(({ index, start }) => {
          const key = keys[index]!;
          const article = articles.get(key);
          return (
            <div
              key={key}
              id={rowId(key)}
              className="row"
              role="option"
              aria-selected={isSelected(key)}
              aria-current={key === open}
              aria-posinset={index + 1}
              aria-setsize={keys.length}
              style={{ height: ROW_HEIGHT, top: start }}
              onClick={(event) => onClick(key, event)}
            >
              {isSelected(key) && <CircleCheck className="row-check" size={14} aria-hidden />}
              {article && <Row article={article} />}
            </div>
          );
        })}
      </div>
    </div>
  );
}
