import { useState } from 'react';
import { useCall } from '../common/service';

const FIRST_PAGE = 100;

/** The fresh list, with each kept row that it has lost put back before the row that followed it. */
function withKept(before: number[], fresh: number[], kept: Set<number>): number[] {
  const present = new Set(fresh);
  const ahead = new Map<number, number[]>();
  let lost: number[] = [];
  for (const key of before) {
    if (present.has(key)) [, lost] = [ahead.set(key, lost), []];
    else if (kept.has(key)) lost.push(key);
  }
  const last = fresh.findLastIndex((key) => ahead.has(key));
  const merged = (keys: number[]) => keys.flatMap((key) => [...(ahead.get(key) ?? []), key]);
  return [...merged(fresh.slice(0, last + 1)), ...lost, ...fresh.slice(last + 1)];
}

/**
 * The rows of one query, fetched as far as the list has been scrolled. A row that the analyst has visited stays in its
 * place when reading or tagging it takes it out of the query, or the list would move under their hands.
 */
export function useStories(query: string, watchedFirst: boolean) {
  const [limit, setLimit] = useState(FIRST_PAGE);
  const { data: fresh, isPlaceholderData } = useCall('stories', { query, limit, watchedFirst });
  const [kept] = useState(() => new Set<number>());
  const [shown, setShown] = useState<{ fresh?: number[]; keys?: number[] }>({});
  if (fresh && fresh !== shown.fresh) setShown({ fresh, keys: withKept(shown.keys ?? [], fresh, kept) });
  return {
    keys: shown.keys,
    keptKeys: () => [...kept],
    strayKeys: () => [...kept].filter((key) => !fresh?.includes(key)),
    keep: (key: number) => void kept.add(key),
    release(keys: Iterable<number> = kept) {
      for (const key of keys) kept.delete(key);
      setShown((old) => ({ ...old, keys: old.fresh && withKept(old.keys ?? [], old.fresh, kept) }));
    },
    loadMore: () => {
      if (!isPlaceholderData && fresh?.length === limit) setLimit(2 * limit);
    },
  };
}
