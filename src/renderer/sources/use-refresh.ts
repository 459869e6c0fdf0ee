import { t } from 'i18next';
import { notify } from '../common/notices';
import { api, useAction } from '../common/service';
import { useShowArrivals } from '../inbox/arrivals';
import { translateMessage } from '../locales';

/** Refreshes some feeds, or all of them, and says what came. */
export function useRefresh() {
  const showArrivals = useShowArrivals();
  return useAction(async (ids: number[] | undefined) => {
    const startedAt = Date.now();
    const { added, feeds, notes } = await api.refreshFeeds({ feeds: ids });
    const failing = feeds.filter(({ health }) => health === 'failing').length;
    const offline = feeds.length > 0 && feeds.every(({ health }) => health === 'offline');
    const said = notes.map((note) => ` ${translateMessage(note)}`).join('');
    notify(
      'success',
      offline
        ? t('feeds.offline')
        : t('feeds.refreshed', { count: added }) +
            (failing > 0 ? t('feeds.someFailing', { count: failing }) : '') +
            said,
      added > 0 ? showArrivals(startedAt) : undefined,
    );
  });
}
