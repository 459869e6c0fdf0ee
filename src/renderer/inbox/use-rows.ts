import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useId, useLayoutEffect, useRef, useState } from 'react';
import type { Listing, Rows } from '../../shared/triage';
import { useReversal } from '../common/changes';
import { api, inTurn } from '../common/service';
import { withCursorStill, withKept } from './steady-rows';

const FIRST_PAGE = 100;

interface Shown {
  fresh?: Rows;
  /** With the rows that were archived from here, so that an undo finds their places. */
  order: number[];
  held: number;
}

/**
 * A list's rows, fetched as far as it has been scrolled, and its cursor. Once the analyst is at work in it, nothing moves
 * down to the cursor's row, and a row that they have visited stays when reading or tagging takes it out of the query.
 */
export function useRows(listing: Listing, start?: number) {
  const [limit, setLimit] = useState(FIRST_PAGE);
  const [shown, setShown] = useState<Shown>({ order: start ? [start] : [], held: 0 });
  const [cursor, setCursor] = useState({ key: start, index: 0 });
  const [returningTo, setReturningTo] = useState<number>();
  const [{ kept, archivedHere }] = useState({ kept: new Set(shown.order), archivedHere: new Set<number>() });
  const latest = useRef(shown.order);
  useLayoutEffect(() => void (latest.current = shown.order));

  // The answer depends on what this list shows, so no other list shares it.
  const {
    data: fresh,
    isPlaceholderData,
    refetch,
  } = useQuery({
    queryKey: ['rows', listing, limit, useId()],
    queryFn: ({ signal }) =>
      inTurn('rows', () => {
        signal.throwIfAborted();
        return api.rows({ ...listing, limit, shown: latest.current });
      }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  function merged({ order }: Shown, rows: Rows, still?: number): Shown {
    const gone = new Set(rows.gone);
    const before = order.filter((key) => !gone.has(key));
    const next = still
      ? withCursorStill(before, rows.keys, kept, still)
      : { order: withKept(before, rows.keys, kept), held: 0 };
    return { ...next, fresh: rows };
  }
  const isAtWork = shown.fresh !== undefined && kept.size > 0;
  if (fresh && fresh !== shown.fresh) setShown(merged(shown, fresh, isAtWork ? cursor.key : undefined));

  const [matching, archived] = [new Set(shown.fresh?.keys), new Set(shown.fresh?.archived)];
  const keys = shown.fresh
    ? shown.order.filter((key) => matching.has(key) || !(archivedHere.has(key) && archived.has(key)))
    : [];
  // If the open row has left the list, the next one has taken its place.
  const index = keys.includes(cursor.key!) ? keys.indexOf(cursor.key!) : Math.min(cursor.index, keys.length - 1);
  const open = keys[index];
  if (open !== undefined && open !== cursor.key) setCursor({ key: open, index });
  if (keys.includes(returningTo!)) {
    setCursor({ key: returningTo, index });
    setReturningTo(undefined);
  }

  /** Lets the whole list follow a change that the analyst has made to it. */
  async function follow() {
    await inTurn('changes', async () => {});
    const { data } = await refetch();
    if (data) setShown((old) => merged(old, data));
  }

  useReversal(({ article }) => {
    setReturningTo(article);
    if (article === undefined) void follow();
  });

  return {
    keys,
    isLoaded: shown.fresh !== undefined,
    index,
    open,
    /** How many new rows wait above the cursor. */
    held: shown.held,
    /** The visited rows that no longer match. */
    strays: () => keys.filter((key) => kept.has(key) && !matching.has(key)),
    keep: (key: number) => void kept.add(key),
    /** These leave the list for as long as they are archived and do not match. */
    archive(some: Iterable<number>) {
      for (const key of some) archivedHere.add(key);
    },
    follow: () => void follow(),
    /** Gives the row that the cursor is now on. Going to the top, or past it, brings in the rows that were held back. */
    moveTo(wanted: number): number | undefined {
      const next = wanted < 0 && shown.held > 0 ? merged(shown, shown.fresh!) : undefined;
      const to = Math.max(0, Math.min(keys.length - 1, wanted));
      const key = next ? next.order.find((own) => matching.has(own)) : keys[to];
      if (next) setShown(next);
      if (key !== undefined) setCursor({ key, index: to });
      setReturningTo(undefined);
      return key;
    },
    loadMore() {
      if (!isPlaceholderData && fresh?.keys.length === limit) setLimit(2 * limit);
    },
  };
}
