import { useMutation } from '@tanstack/react-query';
import { Check, Plus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { catalogue, type CatalogueFeed } from '../../shared/catalogue';
import { isSec } from '../../shared/network';
import { Problem, messageOf } from '../../shared/problem';
import type { Feed } from '../../shared/sources';
import { Button } from '../common/Button';
import { Dialog } from '../common/Dialog';
import { api, useCall } from '../common/service';
import { translateMessage } from '../locales';
import { Remedy } from './NetworkDialog';

const useSubscribing = (subscribe: () => Promise<Feed & { added: number }>) =>
  useMutation({ mutationFn: subscribe, meta: { quiet: true } });

function Failure({ error, retry }: { error: unknown; retry: () => void }) {
  const message = messageOf(error);
  return (
    <div className="remedy">
      <p className="error" role="alert">
        {translateMessage(message)}
      </p>
      <Remedy error={message} onSaved={retry} />
    </div>
  );
}

function Listing({ listed, feeds, language }: { listed: CatalogueFeed; feeds: Feed[]; language: string }) {
  const { t } = useTranslation();
  const { language: written, ...choice } = listed;
  const { mutate, data, error, isPending } = useSubscribing(async () => {
    if (isSec(choice.url) && !(await api.network({})).secContact) throw new Problem('secContactNeeded');
    return api.addFeed(choice);
  });
  const feed = feeds.find(({ id, url, title }) => id === data?.id || url === choice.url || title === choice.title);
  return (
    <li className={feed?.health === 'ok' ? 'working' : undefined}>
      <span title={choice.url}>
        {choice.title} {written !== language && <span className="badge">{t(`catalogue.in.${written}`)}</span>}
      </span>
      <span className="outcome" role="status">
        {isPending
          ? t('catalogue.checking')
          : feed && t(feed.health === 'ok' ? 'catalogue.articles' : 'catalogue.unreached', { count: feed.articles })}
      </span>
      {/* Unlike a disabled button, a pending one keeps the keyboard's place. */}
      <Button
        variant="quiet"
        icon={feed ? Check : Plus}
        aria-label={t(feed ? 'catalogue.subscribed' : 'catalogue.add', choice)}
        isPending={isPending || feed !== undefined}
        onPress={() => mutate()}
      />
      {error && <Failure error={error} retry={mutate} />}
    </li>
  );
}

function Filings() {
  const { t } = useTranslation();
  const [ticker, setTicker] = useState('');
  const { mutate, data, error, isPending } = useSubscribing(async () => {
    const feed = await api.addFilings({ ticker, folder: t('catalogue.filingsFolder') });
    setTicker('');
    return feed;
  });
  return (
    <section className="filings">
      <h3>{t('catalogue.filings')}</h3>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          mutate();
        }}
      >
        <input
          aria-label={t('catalogue.ticker')}
          placeholder={t('catalogue.ticker')}
          value={ticker}
          maxLength={40}
          onChange={({ target }) => setTicker(target.value)}
        />
        <Button type="submit" isDisabled={isPending || !ticker.trim()}>
          {t(isPending ? 'catalogue.checking' : 'feeds.subscribe')}
        </Button>
        <span className="hint" role="status">
          {data &&
            t(data.health === 'ok' ? 'feeds.added' : 'feeds.addedUnreached', { title: data.title, count: data.added })}
        </span>
      </form>
      {error && <Failure error={error} retry={mutate} />}
    </section>
  );
}

/** Official feeds by desk. Each is fetched, and so checked, only when it is chosen. */
export function CatalogueDialog({ onClose }: { onClose: () => void }) {
  const { t, i18n } = useTranslation();
  const language = i18n.language === 'zh' ? 'zh' : 'en';
  const feeds = useCall('feeds', {}).data ?? [];
  const listings = catalogue(language);
  const done = (
    <Button variant="primary" onPress={onClose}>
      {t('catalogue.done')}
    </Button>
  );
  return (
    <Dialog title={t('catalogue.title')} size="wide" actions={done} onClose={onClose}>
      <p className="hint">{t('catalogue.hint')}</p>
      <div className="catalogue">
        <Filings />
        <div className="listings">
          {[...new Set(listings.map(({ folder }) => folder))].map((desk) => (
            <section key={desk}>
              <h3>{desk}</h3>
              <ul>
                {listings
                  .filter(({ folder }) => folder === desk)
                  .map((listed) => (
                    <Listing key={listed.url} listed={listed} feeds={feeds} language={language} />
                  ))}
              </ul>
            </section>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
