import { useEffect } from 'react';
import { api, queryClient, refresh, useCall } from '../common/service';

const LOOK_EVERY_MS = 30_000;
const LEAVING = ['blur', 'beforeunload'];

/** A look that cannot be noted, as on a full disk, only leaves the line where it was. */
const look = (kind: Parameters<typeof api.looking>[0]['look']) =>
  void api.looking({ look: kind }).then(
    (since) => since !== queryClient.getQueryData(['lastLooked', {}]) && refresh(),
    () => {},
  );

export const catchUp = () => look('caughtUp');

/** When the last visit ended: null during the first, and undefined until it is known. */
export const useLastLooked = () => useCall('lastLooked', {}).data;

/** Tells the library when the analyst is at the window. */
export function useVisits(): void {
  useEffect(() => {
    let last = Date.now();
    function stay({ type }: Event) {
      if (!LEAVING.includes(type) && Date.now() - last < LOOK_EVERY_MS) return;
      last = Date.now();
      look('staying');
    }
    look('arriving');
    const listening = new AbortController();
    for (const type of ['keydown', 'pointerdown', 'wheel', 'focus', ...LEAVING])
      window.addEventListener(type, stay, { passive: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}
