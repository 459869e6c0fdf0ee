import { Scissors } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { headlineOf } from '../../shared/headline';
import { Button } from '../common/Button';
import { languageOf, shortTime } from '../common/format';
import { useCall } from '../common/service';
import type { Flashes } from './use-flashes';

const MOST_SHOWN = 200;

/** Leads to what has happened since the analyst read the event. */
export function LatestUpdate({ flashes: { updates, open, choose } }: { flashes: Flashes }) {
  const { t } = useTranslation();
  const [latest] =
    useCall('articles', updates.length > 0 ? { keys: updates.slice(-1) } : null, { fresh: true }).data ?? [];
  if (!latest || latest.key === open) return null;
  return (
    <button className="note latest-update" onClick={() => choose(latest.key)}>
      <b>{t('event.update')}</b> <span lang={languageOf(headlineOf(latest))}>{headlineOf(latest)}</span>
    </button>
  );
}

/** An event's flashes in time order. */
export function FlashList({ flashes: { keys, updates, open, choose, split } }: { flashes: Flashes }) {
  const { t } = useTranslation();
  const flashes = useCall('articles', { keys: keys.slice(-MOST_SHOWN) }, { fresh: true }).data ?? [];
  return (
    <section className="flashes" aria-label={t('event.flashes')}>
      <h3>{t('event.flashCount', { count: keys.length })}</h3>
      <ol>
        {flashes.map((flash) => {
          const headline = headlineOf(flash);
          return (
            <li key={flash.key} aria-current={flash.key === open || undefined}>
              <button onClick={() => choose(flash.key)}>
                <small>
                  <time>{shortTime(flash.published ?? flash.arrived)}</time> {flash.source}
                  {updates.includes(flash.key) && <b>{t('event.update')}</b>}
                </small>
                <span lang={languageOf(headline)}>{headline}</span>
              </button>
              <span title={t('commands.split')}>
                <Button
                  variant="quiet"
                  icon={Scissors}
                  aria-label={t('event.split', { headline })}
                  onPress={() => split(flash.key)}
                />
              </span>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
