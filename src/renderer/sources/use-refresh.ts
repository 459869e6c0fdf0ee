import { t } from 'i18next';
import { notify } from '../common/notices';
import { api, useAction } from '../common/service';

/** Refreshes some feeds, or all of them, and says what came. */
export const useRefresh = () =>
  useAction(async (ids: number[] | undefined) => {
    const { added, feeds } = await api.refreshFeeds({ feeds: ids });
    const failing = feeds.filter(({ health }) => health === 'failing').length;
    const offline = feeds.length > 0 && feeds.every(({ health }) => health === 'offline');
    notify(
      'success',
      offline
        ? t('feeds.offline')
        : t('feeds.refreshed', { count: added }) + (failing > 0 ? t('feeds.someFailing', { count: failing }) : ''),
    );
  });
