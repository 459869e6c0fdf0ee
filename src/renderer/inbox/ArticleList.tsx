import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, type KeyboardEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { Article } from '../../shared/articles';
import { languageOf, wallClock } from '../common/format';
import { useCall } from '../common/service';
import { ConfirmedChip, SuggestedChip } from './Chips';

const ROW_HEIGHT = 88;
const PAGE = 50;
const MOVES: Record<string, number> = {
  ArrowDown: 1,
  j: 1,
  ArrowUp: -1,
  k: -1,
  PageDown: 8,
  PageUp: -8,
  End: Infinity,
  Home: -Infinity,
};

const rowId = (key: number) => `article-${key}`;

function Row({
  article: { title, body, source, published, confirmed, suggested, read, reviewed },
}: {
  article: Article;
}) {
  const { t } = useTranslation();
  const headline = title || body.slice(0, 200);
  return (
    <>
      <div className="row-meta">
        <span>{source}</span>
        {published && <time>{wallClock(published, { dateStyle: 'medium' })}</time>}
      </div>
      <div className={read || reviewed ? 'row-title' : 'row-title unread'} lang={languageOf(headline)}>
        {headline || t('reader.empty')}
      </div>
      <div className="chips">
        {confirmed.map((name) => (
          <ConfirmedChip key={name} name={name} />
        ))}
        {suggested.map((suggestion) => (
          <SuggestedChip key={suggestion.name} {...suggestion} />
        ))}
        {confirmed.length + suggested.length === 0 && title && <span className="excerpt">{body.slice(0, 200)}</span>}
      </div>
    </>
  );
}

interface Props {
  keys: number[];
  selected?: number;
  onSelect: (key: number) => void;
}

export function ArticleList({ keys, selected, onSelect }: Props) {
  const { t } = useTranslation();
  const scroller = useRef<HTMLDivElement>(null);
  const lastIndex = useRef(0);
  // oxlint-disable-next-line react/incompatible-library -- The React Compiler is not in use.
  const list = useVirtualizer({
    count: keys.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });
  const rows = list.getVirtualItems();
  const [first, last] = [rows[0]?.index ?? 0, rows.at(-1)?.index ?? 0];
  const pages = keys.slice(Math.floor(first / PAGE) * PAGE, (Math.floor(last / PAGE) + 1) * PAGE);
  const articles = new Map(useCall('articles', { keys: pages }).data?.map((article) => [article.key, article]));

  function select(index: number) {
    lastIndex.current = index;
    onSelect(keys[index]!);
    list.scrollToIndex(index);
  }

  function move(event: KeyboardEvent) {
    const step = MOVES[event.key];
    if (step === undefined || keys.length === 0) return;
    event.preventDefault();
    const index = keys.indexOf(selected!);
    // If the open article has left the list, the next one has taken its place.
    const from = index >= 0 ? index : lastIndex.current - Number(step > 0);
    select(Math.max(0, Math.min(keys.length - 1, from + step)));
  }

  return (
    <div
      ref={scroller}
      className="article-list"
      role="listbox"
      tabIndex={0}
      aria-label={t('inbox.articles')}
      aria-activedescendant={selected === undefined ? undefined : rowId(selected)}
      onKeyDown={move}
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
              aria-selected={key === selected}
              aria-posinset={index + 1}
              aria-setsize={keys.length}
              style={{ height: ROW_HEIGHT, top: start }}
              onClick={() => select(index)}
            >
              {article && <Row article={article} />}
            </div>
          );
        })}
      </div>
    </div>
  );
}
