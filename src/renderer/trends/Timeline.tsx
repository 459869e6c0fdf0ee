import { Star } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { TimelineDay } from '../../shared/events';
import { useNavigation } from '../app/navigation';
import { StoryDialog } from '../article/StoryDialog';
import { Switch } from '../common/fields';
import { count, languageOf, wallClock } from '../common/format';
import { useCall } from '../common/service';
import { EVERYTHING } from '../inbox/filter';
import './trends.css';

const LENGTHS = ['7', '14', '30', '90'] as const;
/** About as many headlines as one screen holds. */
const MOST_LINES = 24;
const MOST_A_DAY = 6;
/** With more days than this, only some bars have room for a date. */
const MOST_LABELS = 15;

/** How many events a day fill the screen, so that a topic with few days of news shows more of each. */
function eventsADay(days: TimelineDay[]): number {
  const lines = (each: number) => days.reduce((sum, { events }) => sum + Math.min(each, events.length), 0);
  let each = MOST_A_DAY;
  while (each > 1 && lines(each) > MOST_LINES) each--;
  return each;
}

/** Any query's volume over time, and each day's main events. */
export function Timeline({ query, title }: { query: string; title?: string }) {
  const { t } = useTranslation();
  const { show } = useNavigation();
  const [length, setLength] = useState<(typeof LENGTHS)[number]>('14');
  const [reading, setReading] = useState<number>();
  const days = useCall('timeline', { query, days: Number(length), eventsADay: MOST_A_DAY }).data;
  if (!days) return null;

  const withNews = days.filter(({ articles }) => articles > 0).reverse();
  const most = Math.max(1, ...days.map(({ articles }) => articles));
  const total = days.reduce((sum, { articles }) => sum + articles, 0);
  const [each, labelEvery] = [eventsADay(withNews), Math.ceil(days.length / MOST_LABELS)];
  const list = (from: string, to: string) => () => show({ ...EVERYTHING, text: query, from, to });

  return (
    <section className="timeline" aria-label={t('timeline.title')}>
      <header>
        <h2 className="clipped">{title ?? t('timeline.title')}</h2>
        {total > 0 && (
          <button type="button" className="link hint" onClick={list(days[0]!.day, days.at(-1)!.day)}>
            {t('timeline.articles', { count: total })}
          </button>
        )}
        <Switch
          label={t('timeline.length')}
          options={LENGTHS.map((own) => [own, t('timeline.days', { count: Number(own) })] as const)}
          value={length}
          onChange={setLength}
        />
      </header>
      {total === 0 ? (
        <p className="hint">{t('timeline.none')}</p>
      ) : (
        <div className="volume" role="img" aria-label={t('timeline.volume')}>
          {days.map(({ day, articles }, i) => (
            <div key={day} title={`${day}: ${t('timeline.articles', { count: articles })}`}>
              <small>{articles > 0 && (labelEvery === 1 || articles === most) && count(articles)}</small>
              <i style={{ '--share': articles / most } as React.CSSProperties} />
              <small>{(days.length - 1 - i) % labelEvery === 0 && day.slice(5)}</small>
            </div>
          ))}
        </div>
      )}
      <ol>
        {withNews.map(({ day, articles, events }) => (
          <li key={day}>
            <button type="button" className="link day" onClick={list(day, day)}>
              {day.slice(5)} {wallClock(`${day}T00:00:00`, { weekday: 'short' })}
              <small>{t('timeline.articles', { count: articles })}</small>
            </button>
            <ul>
              {events.slice(0, each).map(({ key, headline, starred, flashes, sources }) => (
                <li key={key}>
                  {starred && <Star size={12} role="img" aria-label={t('lists.starred')} />}
                  <button
                    type="button"
                    className="link clipped"
                    lang={languageOf(headline)}
                    title={headline}
                    onClick={() => setReading(key)}
                  >
                    {headline}
                  </button>
                  <small>{flashes > 1 ? t('reasons.flashes', { count: flashes }) : sources[0]}</small>
                </li>
              ))}
            </ul>
          </li>
        ))}
      </ol>
      {reading !== undefined && <StoryDialog article={reading} onClose={() => setReading(undefined)} />}
    </section>
  );
}
