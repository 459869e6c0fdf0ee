import { RefreshCw, Settings2, X } from 'lucide-react';
import { Fragment, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { isGoogleNews } from '../../shared/network';
import { termFor } from '../../shared/query/compose';
import type { Feed } from '../../shared/sources';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { ago, count, moment } from '../common/format';
import { api, useAction } from '../common/service';
import { EVERYTHING } from '../inbox/filter';
import { translateMessage } from '../locales';
import { FeedDialog } from './FeedDialog';
import { Remedy } from './NetworkDialog';
import { useRefresh } from './use-refresh';

export function FeedTable({ feeds }: { feeds: Feed[] }) {
  const { t } = useTranslation();
  const { show } = useNavigation();
  const [editing, setEditing] = useState<Feed>();
  const refresh = useRefresh();
  const dismissGap = useAction((feed: number) => api.dismissGap({ feed }));
  return (
    <>
      <table className="feeds">
        <thead>
          <tr>
            <th>{t('feeds.feed')}</th>
            <th>{t('feeds.health')}</th>
            <th>{t('feeds.lastFetched')}</th>
            <th className="number">{t('inbox.articles')}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {feeds.map((feed, i) => {
            const { id, title, url, folder, health, error, gap, succeededAt, dueAt } = feed;
            return (
              <Fragment key={id}>
                {folder !== (feeds[i - 1]?.folder ?? '') && (
                  <tr className="group">
                    <th colSpan={5}>{folder}</th>
                  </tr>
                )}
                <tr>
                  <td>
                    <button className="link" onClick={() => show({ ...EVERYTHING, source: termFor('from', title) })}>
                      {title}
                    </button>
                    <p className="hint clipped">{url}</p>
                    {error && (
                      <div className="remedy">
                        <p className="error">
                          {translateMessage(error)} {t('feeds.nextTry', { when: ago(dueAt) })}
                        </p>
                        <Remedy
                          error={error}
                          onSaved={() =>
                            refresh(feeds.filter((other) => other.error?.code === error.code).map((other) => other.id))
                          }
                        />
                      </div>
                    )}
                    {feed.fullText && isGoogleNews(url) && (
                      <p className="hint">{translateMessage({ code: 'noFullText' })}</p>
                    )}
                    {gap && (
                      <p className="gap">
                        {t('feeds.gap', { from: moment(gap.from), to: moment(gap.to) })}
                        <Button
                          variant="quiet"
                          icon={X}
                          aria-label={t('feeds.dismissGap')}
                          onPress={() => dismissGap(id)}
                        />
                      </p>
                    )}
                  </td>
                  <td>
                    <span className={`badge ${{ ok: 'good', failing: 'bad', offline: '', new: '' }[health]}`}>
                      {t(`health.${health}`)}
                    </span>
                  </td>
                  <td className="hint nowrap">{succeededAt ? ago(succeededAt) : '–'}</td>
                  <td className="number">{count(feed.articles)}</td>
                  <td className="number">
                    <Button
                      variant="quiet"
                      icon={RefreshCw}
                      aria-label={t('feeds.refreshOne', { title })}
                      onPress={() => refresh([id])}
                    />
                    <Button
                      variant="quiet"
                      icon={Settings2}
                      aria-label={t('edit', { name: title })}
                      onPress={() => setEditing(feed)}
                    />
                  </td>
                </tr>
              </Fragment>
            );
          })}
        </tbody>
      </table>
      {editing && <FeedDialog feed={editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}
