import { useEffect, useState } from 'react';
import type { Today } from '../../shared/events';
import { useLastLooked } from '../app/visits';
import { useCall, useJob } from '../common/service';

/** The work pauses between its stages, and its last changes are announced a moment after it ends. */
const SETTLED_MS = 1500;

const keysOf = (page?: Today) => (page ? [...page.top, ...page.earlier, ...page.watched] : []);

/**
 * The page follows the news and the stars until the analyst starts on it. From then on it holds still, and says when it
 * could change. While articles are being tagged it holds still too, and changes once, at the end.
 */
export function useFrontPage() {
  const since = useLastLooked();
  const { data: latest, isFetching } = useCall('today', since === undefined ? null : { since });
  const [held, setHeld] = useState<{ page?: Today; since?: number | null }>({});
  const backlog = useCall('backlog', {}).data;
  const isImporting = useJob('import') !== undefined;
  const isTagging = isImporting || (backlog !== undefined && backlog.articles > 0 && !backlog.paused);
  const [provisional, setProvisional] = useState<Today>();
  if (isTagging && !provisional && latest?.top.length) setProvisional(latest);
  useEffect(() => {
    const timer = isTagging || isFetching ? undefined : setTimeout(setProvisional, SETTLED_MS, undefined);
    return () => clearTimeout(timer);
  }, [isTagging, isFetching]);
  const isHeld = held.since === since && held.page !== undefined;
  const page = isHeld ? held.page : (provisional ?? latest);
  const keys = keysOf(page);
  const rows = useCall('eventRows', page ? { keys } : null).data;
  const reasons = useCall('priorityReasons', page ? { keys } : null, { fresh: true }).data;
  return {
    since,
    latest,
    page,
    rows: new Map(rows?.map((row) => [row.key, row])),
    reasonsOf: (key: number) => reasons?.[keys.indexOf(key)],
    isLoading: !rows,
    isTagging: isTagging || provisional !== undefined,
    isHeld,
    isBehind: keysOf(latest).some((key) => !keys.includes(key)),
    hold: () => setHeld({ page, since }),
    release() {
      setHeld({});
      setProvisional(undefined);
    },
  };
}
