import { useDeferredValue, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MOST_QUERY_CHARACTERS } from '../../shared/query/parse';
import { useNavigation } from '../app/navigation';
import { useCommands } from '../commands/registry';
import { Switch } from '../common/fields';
import { dateAndTime } from '../common/format';
import { useCall } from '../common/service';
import { EVERYTHING } from '../inbox/filter';
import { Timeline } from './Timeline';
import { TrendList } from './TrendList';

const HOURS = ['4', '24', '168'] as const;
const MOST_SHOWN = 40;

/** What is rising among the articles that match, beside the timeline of the query or of one of those. */
export function TrendsView() {
  const { t } = useTranslation();
  const { place, go, show } = useNavigation();
  const box = useRef<HTMLInputElement>(null);
  const [text, setText] = useState('');
  const [hours, setHours] = useState<(typeof HOURS)[number]>('24');
  const query = useDeferredValue(text.trim());
  const { data: trends, isError } = useCall('trends', { query, hours: Number(hours), limit: MOST_SHOWN });
  const rising = trends?.rising ?? [];
  const shown = place.trend ?? query;
  const at = rising.findIndex((trend) => trend.query === shown);
  const pick = (trend?: string) => go({ trend });

  useCommands({
    next: () => pick(rising[at + 1]?.query ?? place.trend),
    previous: () => pick(rising[at - 1]?.query),
    open: () => show({ ...EVERYTHING, text: shown }),
    search: () => box.current?.select(),
  });

  return (
    <>
      <header className="toolbar trends-toolbar">
        <h1>{t('views.trends')}</h1>
        <input
          ref={box}
          type="search"
          aria-label={t('inbox.search')}
          placeholder={t('trends.search')}
          maxLength={MOST_QUERY_CHARACTERS}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            pick();
          }}
          onKeyDown={({ key, nativeEvent, currentTarget }) =>
            key === 'Enter' && !nativeEvent.isComposing && currentTarget.blur()
          }
        />
      </header>
      <div className="split-page trends">
        <section className="side" aria-label={t('trends.rising')}>
          <header>
            <h2>{t('trends.rising')}</h2>
            <Switch
              label={t('trends.period')}
              options={HOURS.map((own) => [own, t(`trends.hours.h${own}`)] as const)}
              value={hours}
              onChange={setHours}
            />
          </header>
          {trends?.period && rising.length > 0 && (
            <p className="hint">{t('trends.until', { time: dateAndTime(trends.period.to) })}</p>
          )}
          {trends && <TrendList trends={trends} current={shown} withHeadlines onPick={pick} />}
          {!trends && !isError && <p className="hint">{t('trends.loading')}</p>}
        </section>
        <Timeline query={shown} title={rising[at]?.name ?? (shown || t('trends.everything'))} />
      </div>
    </>
  );
}
