import { Scissors } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { headlineOf } from '../../shared/headline';
import { useLastLooked } from '../app/visits';
import { Button } from '../common/Button';
import { languageOf, shortTime } from '../common/format';
import { useCall } from '../common/service';
import type { Flashes } from './use-flashes';

const MOST_SHOWN = 200;

/** An event's flashes in time order. */
export function FlashList({ flashes: { keys, open, choose, split } }: { flashes: Flashes }) {
  const { t } = useTranslation();
  const flashes = useCall('articles', { keys: keys.slice(-MOST_SHOWN) }, { fresh: true }).data ?? [];
  const since = useLastLooked() ?? Infinity;
  const isNew = ({ arrived }: { arrived: string }) => Date.parse(arrived) > since;
  const marksNew = !flashes.every(isNew);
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
                  {marksNew && isNew(flash) && <b>{t('lists.new')}</b>}
                </small>
                <span lang={languageOf(headline)}>{headline}</span>
              </button>
              <span title={t('commands.split')}>
                <Button variant="quiet" icon={Scissors} aria-label={t('event.split', { headline })} onPress={() => split(flash.key)} />
              </span>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
