import { Landmark } from 'lucide-react';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Message } from '../../shared/messages';
import { messageOf } from '../../shared/problem';
import { DEFAULT_REFRESH_MINUTES, type Feed } from '../../shared/sources';
import { Button } from '../common/Button';
import { Check, Field, Select, zoneOptions } from '../common/fields';
import { FormDialog, type Fields } from '../common/FormDialog';
import { notify } from '../common/notices';
import { api, useCall } from '../common/service';
import { useShowArrivals } from '../inbox/arrivals';
import { CatalogueDialog } from './CatalogueDialog';
import { Remedy } from './NetworkDialog';

const MINUTES = [5, 15, 30, 60, 240, 1440];

/** Adds a feed, or changes one. */
export function FeedDialog({ feed, onClose }: { feed?: Feed; onClose: () => void }) {
  const { t } = useTranslation();
  const [removing, setRemoving] = useState(false);
  const [browsing, setBrowsing] = useState(false);
  const [failure, setFailure] = useState<Message>();
  const address = useRef<HTMLInputElement>(null);
  const showArrivals = useShowArrivals();
  const folders = new Set(useCall('feeds', {}).data?.map(({ folder }) => folder));
  const minutes = feed?.minutes ?? DEFAULT_REFRESH_MINUTES;

  async function save({ url = '', title, folder, user, password = '', ...fields }: Fields) {
    const choices = {
      title: title?.trim() || undefined,
      folder,
      timeZone: fields.timeZone || null,
      minutes: Number(fields.minutes),
      fullText: Boolean(fields.fullText),
      login: user ? { user, password } : fields.forget ? null : undefined,
    };
    if (feed) return api.changeFeed({ feed: feed.id, ...choices });
    const startedAt = Date.now();
    const added = await api.addFeed({ url, ...choices }).catch((error: unknown) => {
      setFailure(messageOf(error));
      throw error;
    });
    notify(
      'success',
      added.health === 'ok'
        ? t('feeds.added', { title: added.title, count: added.added })
        : t('feeds.addedUnreached', { title: added.title }),
      added.added > 0 ? showArrivals(startedAt) : undefined,
    );
  }

  if (browsing) return <CatalogueDialog onClose={onClose} />;
  if (feed && removing) {
    return (
      <FormDialog
        key="remove"
        title={t('feeds.remove')}
        submit={t('feeds.remove')}
        danger
        onSubmit={() => api.removeFeed({ feed: feed.id })}
        onClose={onClose}
      >
        <p>{t('feeds.removeHint', { title: feed.title })}</p>
      </FormDialog>
    );
  }
  return (
    <FormDialog
      title={feed?.title ?? t('commands.addFeed')}
      submit={feed ? undefined : t('feeds.subscribe')}
      extra={
        feed ? (
          <Button onPress={() => setRemoving(true)}>{t('feeds.remove')}</Button>
        ) : (
          failure && <Remedy error={failure} onSaved={() => address.current?.form?.requestSubmit()} />
        )
      }
      onSubmit={save}
      onClose={onClose}
    >
      {!feed && (
        <p className="no-address">
          {t('catalogue.noAddress')}
          <Button icon={Landmark} onPress={() => setBrowsing(true)}>
            {t('catalogue.browse')}
          </Button>
        </p>
      )}
      <Field label={t('feeds.address')} hint={feed ? undefined : t('feeds.addressHint')}>
        <input
          ref={address}
          name="url"
          defaultValue={feed?.url}
          readOnly={Boolean(feed)}
          placeholder="https://"
          required
          autoFocus={!feed}
        />
      </Field>
      <div className="pair">
        <Field label={t('name')}>
          <input name="title" defaultValue={feed?.title} placeholder={t('feeds.ownTitle')} />
        </Field>
        <Field label={t('feeds.folder')}>
          <input name="folder" list="folders" defaultValue={feed?.folder} />
        </Field>
        <datalist id="folders">
          {[...folders].map((folder) => (
            <option key={folder}>{folder}</option>
          ))}
        </datalist>
      </div>
      <Check name="fullText" label={t('feeds.fullText')} defaultChecked={feed?.fullText} />
      <details open={Boolean(feed)}>
        <summary>{t('more')}</summary>
        <div className="pair">
          <Field label={t('feeds.every')}>
            <Select
              name="minutes"
              defaultValue={minutes}
              options={[...new Set([...MINUTES, minutes])].map((count) => [
                String(count),
                count % 60 ? t('time.minutes', { count }) : t('time.hours', { count: count / 60 }),
              ])}
            />
          </Field>
          <Field label={t('feeds.zone')}>
            <Select
              name="timeZone"
              defaultValue={feed?.timeZone ?? ''}
              options={[['', t('feeds.libraryZone')], ...zoneOptions(feed?.timeZone ?? 'UTC')]}
            />
          </Field>
          <Field label={t('feeds.user')}>
            <input name="user" autoComplete="off" placeholder={feed?.hasLogin ? t('feeds.kept') : undefined} />
          </Field>
          <Field label={t('feeds.password')}>
            <input name="password" type="password" placeholder={feed?.hasLogin ? t('feeds.kept') : undefined} />
          </Field>
          {feed?.hasLogin && <Check name="forget" label={t('feeds.forget')} />}
        </div>
      </details>
    </FormDialog>
  );
}
