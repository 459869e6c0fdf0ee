import pLimit from 'p-limit';
import type { ImportCounts } from '../../../../shared/importing';
import type { Message } from '../../../../shared/messages';
import { isGoogleNews } from '../../../../shared/network';
import { messageOf } from '../../../../shared/problem';
import type { FeedChoices, RefreshResult } from '../../../../shared/sources';
import {
  findFeed,
  listFeeds,
  renameFeed,
  setFeedState,
  storedFeeds,
  type StoredFeed,
} from '../../../library/sources/feeds';
import { pageFailed, pageNotDue, pagesDue, storePage, wantPages } from '../../../library/sources/full-articles';
import { Importer, type Imported } from '../../../library/sources/import/importer';
import { forgetUnlistedItems } from '../../../library/sources/import/removed-items';
import { keptFrom, retentionDays } from '../../../library/upkeep/retention';
import { timeZoneOf } from '../../../library/db/settings';
import { sharesLogin } from '../../../ingest/links';
import type { Request } from '../../../ingest/web/download';
import { finishArrivals } from '../../pipeline/arrivals';
import { offerStarter } from '../../models/starters';
import type { Context } from '../../runtime/context';
import { type Reader } from '../../runtime/reader';
import { afterFailure, afterSuccess, whileOffline } from './health';
import { networkSettings } from './network';

const FEEDS_AT_ONCE = 6;
const PAGES_AT_ONCE = 4;
const NOTHING: Imported = { added: 0, updated: 0, unchanged: 0, touched: [] };

type Response = Awaited<ReturnType<Reader['feed']>>;
type Logins = Map<number, FeedChoices['login']>;

async function takeIn(
  { library }: Context,
  feed: StoredFeed,
  response: Extract<Response, { kind: 'fetched' }>,
): Promise<Imported> {
  const { id } = feed;
  const { url, site, etag, lastModified, articles } = response;
  // It may have been renamed or removed during the fetch.
  const current = storedFeeds(library).find((stored) => stored.id === id);
  if (!current) return NOTHING;
  const name = current.untitled && response.title ? renameFeed(library, id, response.title) : current.title;
  // What the retention rule has removed must not come back as news.
  const oldest = keptFrom(retentionDays(library));
  const importer = new Importer(library);
  try {
    await importer.openSource({ kind: 'feed', name })(
      articles.filter(({ published }) => (published ?? Infinity) >= oldest),
    );
  } catch (error) {
    await importer.undo();
    throw error;
  }
  const imported = await importer.finish();
  if (articles.length > 0) forgetUnlistedItems(library, id);

  if (feed.fullText) wantPages(library, id, imported.touched);
  const sharesNothing = feed.listed > 0 && articles.length > 0 && imported.added === articles.length;
  // A password stays with the host that it was given for.
  const mayMove = (feed.user === null || sharesLogin(feed.url, url)) && (findFeed(library, url) ?? id) === id;
  setFeedState(library, id, {
    site,
    etag,
    lastModified,
    listed: articles.length,
    ...(mayMove && { url }),
    ...(sharesNothing && { gapFrom: feed.gapFrom ?? feed.succeededAt, gapTo: Date.now() }),
  });
  return imported;
}

/** These say nothing of the page, so they do not count among its tries. */
const NOT_THE_PAGES_FAULT = [
  'cancelled',
  'hostUnreachable',
  'proxyUnreachable',
  'proxyLoginRefused',
  'secContactNeeded',
];

/** Returns the articles whose text is now the page's. */
async function fetchPages(
  { library }: Context,
  fetchPage: (request: Request) => ReturnType<Reader['page']>,
  feeds: StoredFeed[],
  logins: Logins,
): Promise<{ fuller: number[]; notes: Message[] }> {
  const due = feeds.flatMap((feed) =>
    pagesDue(library, feed.id).map((page) => ({ ...page, home: feed.url, login: logins.get(feed.id) })),
  );
  const kept = await pLimit(PAGES_AT_ONCE).map(due, async ({ article, ...request }) => {
    try {
      if (isGoogleNews(request.url)) pageNotDue(library, article);
      else if (storePage(library, article, await fetchPage(request))) return [article];
    } catch (error) {
      if (!NOT_THE_PAGES_FAULT.includes(messageOf(error).code)) pageFailed(library, article);
    }
    return [];
  });
  return { fuller: kept.flat(), notes: due.some(({ url }) => isGoogleNews(url)) ? [{ code: 'noFullText' }] : [] };
}

/** A host that cannot be found is its feed's fault only if another feed has answered meanwhile. */
function recordUnreachable({ library }: Context, feeds: StoredFeed[], began: number): void {
  const lastAnswer = Math.max(0, ...storedFeeds(library).map(({ succeededAt }) => succeededAt ?? 0));
  for (const feed of feeds) {
    const online = lastAnswer >= (feed.offlineSince ?? began);
    setFeedState(
      library,
      feed.id,
      online ? afterFailure(feed, Date.now(), { code: 'hostUnreachable' }) : whileOffline(feed, Date.now()),
    );
  }
}

/** Fetches the feeds, but for any whose server asked for a pause. `first` is an answer that is already at hand. */
export function refreshFeeds(context: Context, ids?: number[], first?: Response): Promise<RefreshResult> {
  const { library, jobs } = context;
  return jobs.queue({ kind: 'refresh', phase: 'fetching' }, async (control) => {
    const began = Date.now();
    const wanted = storedFeeds(library).filter(({ id }) => ids?.includes(id) ?? true);
    const feeds = wanted.filter(({ heldUntil }) => first ?? (heldUntil ?? 0) <= began);
    const results = new Map<number, Imported>();
    const logins: Logins = new Map();
    const unreachable: StoredFeed[] = [];
    const network = await networkSettings(context, control.signal);

    async function refresh(feed: StoredFeed, reader: Reader): Promise<void> {
      const { id, url, etag, lastModified, timeZone, succeededAt } = feed;
      try {
        const login = await context.passwords.loginOf(feed, control.signal);
        logins.set(id, login);
        const request = {
          url,
          etag,
          lastModified,
          login,
          zone: timeZone ?? timeZoneOf(library),
          discover: !succeededAt,
        };
        const response = first ?? (await reader.feed(request, network));
        if (response.kind === 'fetched') results.set(id, await takeIn(context, feed, response));
        if (response.kind !== 'failed') setFeedState(library, id, afterSuccess(feed, Date.now()));
        else if (response.error.code === 'hostUnreachable') unreachable.push(feed);
        else setFeedState(library, id, afterFailure(feed, Date.now(), response.error, response.retryAt));
      } catch (error) {
        // A cancelled feed waits its usual time, or the schedule would start it again at once.
        const cancelled = { dueAt: afterSuccess(feed, Date.now()).dueAt };
        setFeedState(
          library,
          id,
          control.signal.aborted ? cancelled : afterFailure(feed, Date.now(), messageOf(error)),
        );
      }
    }

    let done = 0;
    const { fuller, notes } = await context.readers.use(control.signal, async (reader) => {
      await pLimit(FEEDS_AT_ONCE).map(feeds, async (feed) => {
        await refresh(feed, reader);
        control.report({ phase: 'fetching', fraction: ++done / feeds.length });
        context.changed(results.get(feed.id)?.touched.length ? 'articles' : 'feeds');
      });
      recordUnreachable(context, unreachable, began);
      return fetchPages(
        context,
        (request) => reader.page(request, network),
        feeds.filter((feed) => feed.fullText && logins.has(feed.id) && !unreachable.includes(feed)),
        logins,
      );
    });

    // What has arrived stays after a cancel, so it is tagged all the same.
    const touched = new Set([...[...results.values()].flatMap((result) => result.touched), ...fuller]);
    control.report({ phase: 'tagging' });
    if (fuller.length > 0) context.changed('articles');
    // A feed stands without a starter model.
    await offerStarter(context, [...touched]).catch(() => {});
    const tagging = await finishArrivals(
      context,
      control.signal.aborted ? { ...control, signal: new AbortController().signal } : control,
      [...touched],
    );
    control.signal.throwIfAborted();
    const sum = (count: keyof ImportCounts) =>
      [...results.values()].reduce((total, result) => total + result[count], 0);
    return {
      added: sum('added'),
      updated: sum('updated'),
      unchanged: sum('unchanged'),
      ...tagging,
      notes: [...notes, ...tagging.notes],
      feeds: listFeeds(library)
        .filter(({ id }) => wanted.some((feed) => feed.id === id))
        .map(({ id, title, health, error }) => {
          const { touched: _, ...counts } = results.get(id) ?? NOTHING;
          return { id, title, health, error, ...counts };
        }),
    };
  });
}
