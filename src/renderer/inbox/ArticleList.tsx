import { useVirtualizer } from '@tanstack/react-virtual';
import { DateTime } from 'luxon';
import { useCallback, useEffect, useRef, type MouseEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { Listing } from '../../shared/triage';
import { useLastLooked } from '../app/visits';
import type { Finder } from '../article/highlights';
import { shortTime } from '../common/format';
import { useCall } from '../common/service';
import { Row } from './Row';

/** That of a headline on one line. */
const ROW_HEIGHT = 22;
const PAGE = 20;

const rowId = (key: number) => `article-${key}`;
const byKey = <Item extends { key: number }>(items?: Item[]) => new Map(items?.map((item) => [item.key, item]));

interface Props {
  listing: Listing;
  keys: number[];
  open?: number;
  sought?: Finder;
  selected: Set<number>;
  onClick: (key: number, event: MouseEvent) => void;
  onNearEnd: () => void;
}

export function ArticleList({ listing: { events, sort }, keys, open, sought, selected, onClick, onNearEnd }: Props) {
  const { t } = useTranslation();
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- The React Compiler is not in use.
  const list = useVirtualizer({
    count: keys.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => keys[index]!, [keys]),
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    scrollPaddingStart: ROW_HEIGHT,
    scrollPaddingEnd: 2 * ROW_HEIGHT,
  });
  const rows = list.getVirtualItems();
  const [first, last] = [rows[0]?.index ?? 0, rows.at(-1)?.index ?? 0];
  const pages = { keys: keys.slice(Math.floor(first / PAGE) * PAGE, (Math.floor(last / PAGE) + 1) * PAGE) };
  const articles = byKey(useCall('articles', pages).data);
  const eventRows = byKey(useCall('eventRows', events ? pages : null).data);
  const reasons = useCall('priorityReasons', sort === 'priority' ? pages : null, { fresh: true }).data;
  const since = useLastLooked();
  const zone = useCall('overview', {}).data?.timeZone;
  const newRows = useCall('countNewRows', since && sort === 'newest' ? { keys, events } : null).data;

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
      className={`article-list by-${sort}`}
      role="listbox"
      tabIndex={0}
      aria-multiselectable
      aria-label={t('inbox.articles')}
      aria-activedescendant={rows.some(({ index }) => index === openIndex) ? rowId(open!) : undefined}
    >
      <div style={{ height: list.getTotalSize() }}>
        {rows.map(({ index, start, size }) => {
          const key = keys[index]!;
          const article = articles.get(key);
          return (
            <div
              key={key}
              ref={list.measureElement}
              data-index={index}
              id={rowId(key)}
              className="row"
              role="option"
              aria-selected={selected.has(key)}
              aria-current={key === open}
              aria-posinset={index + 1}
              aria-setsize={keys.length}
              style={{ top: start, height: article ? undefined : size }}
              onClick={(event) => onClick(key, event)}
            >
              {index > 0 && index === newRows && (
                <span className="last-looked">
                  {t('inbox.lastLooked', { time: shortTime(DateTime.fromMillis(since!, { zone }).toISO()!) })}
                </span>
              )}
              {article && (
                <Row
                  article={article}
                  sought={sought}
                  event={eventRows.get(key)}
                  reason={reasons?.[pages.keys.indexOf(key)]?.[0]}
                />
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
