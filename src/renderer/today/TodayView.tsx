import { Newspaper, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import type { Today } from '../../shared/events';
import { headlineOf, withoutDateline } from '../../shared/headline';
import { useNavigation } from '../app/navigation';
import { StoryDialog } from '../article/StoryDialog';
import { keysOf, useCommands, type CommandName } from '../commands/registry';
import { Button } from '../common/Button';
import { EmptyState } from '../common/EmptyState';
import { dateAndTime, inZone } from '../common/format';
import { useCall } from '../common/service';
import { EVERYTHING } from '../inbox/filter';
import { NextStep } from '../inbox/NextStep';
import { TrendList } from '../trends/TrendList';
import { EventCard } from './EventCard';
import { useEventCommands } from './use-event-commands';
import { useFrontPage } from './use-front-page';
import './today.css';

const LEADS = 2;
const RISING = 8;
const SUMMARY_CHARACTERS = 400;
const HINTS = {
  move: ['next', 'previous'],
  open: ['open'],
  star: ['star'],
  note: ['addToNote'],
  archive: ['archive'],
  less: ['less'],
} satisfies Record<string, CommandName[]>;

const useStory = (article?: number) =>
  useCall('eventStory', article === undefined ? null : { article }, { fresh: true }).data;

/** How much has come, as a link to all of it. */
function Arrivals({ page, since, timeZone }: { page: Today; since?: number | null; timeZone: string }) {
  const { t } = useTranslation();
  const { show } = useNavigation();
  const time = since ? inZone(since, timeZone) : dateAndTime(page.from!);
  if (page.articles === 0) return <p className="hint">{t('front.nothingNew', { time })}</p>;
  const values = { count: page.articles, events: t('front.events', { count: page.events }), time };
  const base = `${since ? 'is:new ' : ''}after:${page.from!.slice(0, 16)}`;
  return (
    <p className="hint">
      <button type="button" className="link" onClick={() => show({ ...EVERYTHING, base })}>
        {t(since ? 'front.sinceLook' : 'front.latest', values)}
      </button>
    </p>
  );
}

export function TodayView({ overview }: { overview: Overview }) {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const { since, latest, page, rows, reasonsOf, isLoading, isTagging, isHeld, isBehind, hold, release } =
    useFrontPage();
  const hasWatchlist = useCall('companies', {}).data?.length !== 0;
  // It is asked for after the events, which are what the analyst is waiting for.
  const { data: trends, isError } = useCall(
    'trends',
    rows.size > 0 || page?.top.length === 0 ? { limit: RISING } : null,
  );
  const [top, earlier, watched] = [page?.top, page?.earlier, page?.watched].map((keys = []) =>
    keys.filter((key) => rows.has(key)),
  ) as [number[], number[], number[]];
  const leads = (top.length > 0 ? top : earlier).slice(0, LEADS);
  // A bare headline has its text in another flash of its event.
  const stories = [useStory(leads[0]), useStory(leads[1])];
  const texts = useCall('articles', { keys: stories.filter((key) => key !== undefined) }).data;
  const rising = trends?.rising ?? [];

  // The cursor is at an event's key, or at a trend's query.
  const columns = [leads, ...[top, earlier].map((keys) => keys.filter((key) => !leads.includes(key))), watched];
  const stops = [...columns.flat(), ...rising.map(({ query }) => query)];
  const [pointed, setPointed] = useState<number | string>();
  const [isReading, setReading] = useState(false);
  const current = pointed !== undefined && stops.includes(pointed) ? pointed : stops[0];
  const event = typeof current === 'number' ? current : undefined;
  const commands = useEventCommands(event, hold);

  function point(stop?: number | string) {
    if (stop === undefined || (isReading && typeof stop === 'string')) return;
    hold();
    setPointed(stop);
  }
  function open(stop = current) {
    point(stop);
    if (typeof stop === 'string') go({ view: 'trends', trend: stop });
    else setReading(true);
  }
  const move = (step: number) => () => point(stops[stops.indexOf(current!) + step]);
  useCommands({
    next: move(1),
    previous: move(-1),
    first: () => point(stops[0]),
    last: () => point(stops.at(-1)),
    open: current !== undefined && (() => open()),
  });

  if (!page || !latest || isLoading)
    return (
      <div className="today" aria-busy>
        <EmptyState icon={Newspaper} title={t('front.loading')} />
      </div>
    );
  if (page.from === null)
    return (
      <EmptyState icon={Newspaper} title={t('front.empty')} text={t('front.emptyHint')}>
        <Button variant="primary" onPress={() => go({ view: 'sources' })}>
          {t('front.addSources')}
        </Button>
      </EmptyState>
    );

  function summaryOf(key: number) {
    const text = texts?.find((article) => article.key === stories[leads.indexOf(key)]);
    const opening = withoutDateline(text?.body.slice(0, SUMMARY_CHARACTERS) ?? '');
    return text && !text.title ? opening.replace(headlineOf(text), '').replace(/^[\s\p{P}]+/u, '') : opening;
  }
  const list = (keys: number[], className: string) =>
    keys.length > 0 && (
      <ol className={className}>
        {keys.map((key) => (
          <EventCard
            key={key}
            row={rows.get(key)!}
            reasons={reasonsOf(key)}
            related={page.related[key]}
            summary={keys === leads ? summaryOf(key) : undefined}
            isCurrent={key === current}
            onPoint={() => point(key)}
            onOpen={() => open(key)}
            onCommand={(command) => commands[command]()}
          />
        ))}
      </ol>
    );

  return (
    <div className="today">
      <header className="toolbar">
        <h1>{t('views.today')}</h1>
        <Arrivals page={latest} since={since} timeZone={overview.timeZone} />
        {isTagging && (
          <p className="provisional clipped" role="status">
            {t(isHeld ? 'front.provisionalHeld' : 'front.provisional')}
          </p>
        )}
        {isBehind && (
          <Button variant="quiet" icon={RefreshCw} onPress={release}>
            {t('front.reorder')}
          </Button>
        )}
      </header>
      <NextStep overview={overview} />
      <div className="front-page">
        <section aria-label={t('front.top')}>
          {top.length === 0 && earlier.length > 0 && <h2>{t('front.earlier')}</h2>}
          {list(leads, 'lead-events')}
          {list(columns[1]!, 'more-events')}
          {top.length > 0 && earlier.length > 0 && <h2>{t('front.earlier')}</h2>}
          {list(columns[2]!, 'more-events')}
          {page.top.length + page.earlier.length === 0 && <p className="hint">{t('front.allArchived')}</p>}
        </section>
        <aside>
          <h2>{t('front.watchlist')}</h2>
          {list(watched, 'watched-events')}
          {page.watched.length === 0 && (
            <p className="hint">
              {t(hasWatchlist ? 'front.quietWatchlist' : 'front.noWatchlist')}{' '}
              {!hasWatchlist && (
                <button type="button" className="link" onClick={() => go({ view: 'companies' })}>
                  {t('front.addCompanies')}
                </button>
              )}
            </p>
          )}
          <h2>
            {t('trends.rising')}
            <button type="button" className="link" onClick={() => go({ view: 'trends' })}>
              {t('front.allTrends')}
            </button>
          </h2>
          {trends && <TrendList trends={trends} current={current} onPick={open} />}
          {!trends && !isError && <p className="hint">{t('trends.loading')}</p>}
        </aside>
      </div>
      <footer className="strip">
        <p>{!page.isLearned && t('front.unlearned')}</p>
        {(Object.keys(HINTS) as (keyof typeof HINTS)[]).map((hint) => (
          <span key={hint} className="nowrap">
            {HINTS[hint].map((command) => (
              <kbd key={command}>{keysOf(command)[0]}</kbd>
            ))}{' '}
            {t(`front.keys.${hint}`)}
          </span>
        ))}
      </footer>
      {isReading && event !== undefined && <StoryDialog article={event} onClose={() => setReading(false)} />}
    </div>
  );
}
