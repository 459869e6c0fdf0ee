import { useEffect } from 'react';
import { notify } from '../common/notices';
import { api, queryClient, refresh, useCall } from '../common/service';

const LOOK_EVERY_MS = 30_000;
const LEAVING = ['blur', 'beforeunload'];
const AFTER_RELOAD = 'noticeAfterReload';

/** A look that cannot be noted, as on a full disk, only leaves the line where it was. */
const look = (kind: Parameters<typeof api.looking>[0]['look']) =>
  void api.looking({ look: kind }).then(
    (since) => since !== queryClient.getQueryData(['lastLooked', {}]) && refresh(),
    () => {},
  );

export const catchUp = () => look('caughtUp');

/** When the last visit ended: null during the first, and undefined until it is known. */
export const useLastLooked = () => useCall('lastLooked', {}).data;

/** Loads the window afresh and then shows a notice. It is no new visit, so what was new stays new. */
export function reloadWithinVisit(notice: string): void {
  sessionStorage.setItem(AFTER_RELOAD, notice);
  location.reload();
}

/** Tells the library when the analyst is at the window. */
export function useVisits(): void {
  useEffect(() => {
    let last = Date.now();
    function stay({ type }: Event) {
      if (!LEAVING.includes(type) && Date.now() - last < LOOK_EVERY_MS) return;
      last = Date.now();
      look('staying');
    }
    const notice = sessionStorage.getItem(AFTER_RELOAD);
    sessionStorage.removeItem(AFTER_RELOAD);
    if (notice) notify('success', notice);
    look(notice ? 'staying' : 'arriving');
    const listening = new AbortController();
    for (const type of ['keydown', 'pointerdown', 'wheel', 'focus', ...LEAVING])
      window.addEventListener(type, stay, { passive: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}
