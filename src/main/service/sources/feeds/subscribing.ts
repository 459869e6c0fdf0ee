import { writeFile } from 'node:fs/promises';
import { filingsAddress } from '../../../../shared/catalogue';
import { Problem, messageOf } from '../../../../shared/problem';
import type { SkippedRow } from '../../../../shared/importing';
import type { Feed, FeedChoices } from '../../../../shared/sources';
import { loginIn, resolveLink, sharesLogin, webLink } from '../../../ingest/links';
import { addFeed, changeFeed, findFeed, listFeeds, removeFeed, requireFeed } from '../../../library/sources/feeds';
import { wantPages } from '../../../library/sources/full-articles';
import { timeZoneOf } from '../../../library/db/settings';
import { toOpml } from '../../../report/opml';
import { writeWhole } from '../../../report/write-whole';
import type { Context } from '../../runtime/context';
import { checkedZone } from '../../runtime/time-zone';
import { networkSettings, networkState } from './network';
import { refreshFeeds } from './refreshing';

/** After these the address may well be right, so the feed is added and tried again. */
const PASSING = ['hostUnreachable', 'connectionFailed', 'proxyUnreachable', 'timedOut', 'serverBusy'];

/** Takes an address as people paste it, and parts a password in it from the rest. */
function parseAddress(typed: string): { url: string; login?: FeedChoices['login'] } {
  const text = typed.trim().replace(/^feed:(\/\/)?/i, '');
  const given = resolveLink(/^[a-z][\w+.-]*:\/\//i.test(text) ? text : `https://${text}`);
  const url = webLink(given?.href);
  // The message leaves the address out, since it may hold a password.
  // An @ soon after a port is the end of a password with an unescaped / ? or # in it.
  if (!given || !url || /\/\/[^/?#@]*:\d*[/?#][^@/=]+@/.test(text)) throw new Problem('badAddress');
  return { url, login: loginIn(given) };
}

/** Some readers write the address, with any password, where a feed has no title. */
const withoutLogin = (title: string) => title.replace(/(?<=:\/\/)[^\s/]*:\S*@|^[^\s/:]+:[^\s/]\S*@/, '');

/** Call it in a transaction, so that a password that cannot be saved changes nothing. */
function applyChoices({ library, passwords }: Context, id: number, choices: FeedChoices): void {
  if (choices.timeZone) checkedZone(choices.timeZone);
  if (choices.fullText && !requireFeed(library, id).fullText) wantPages(library, id);
  changeFeed(library, id, choices);
  if (choices.login) passwords.save(requireFeed(library, id), choices.login.password);
  else if (choices.login === null) passwords.forget(requireFeed(library, id));
}

export async function updateFeed(context: Context, id: number, choices: FeedChoices): Promise<void> {
  context.library.write(() => applyChoices(context, id, choices));
  if (choices.login !== undefined) await context.passwords.syncKeychain();
}

export async function unsubscribe({ library, passwords }: Context, id: number): Promise<void> {
  library.write(() => {
    const feed = requireFeed(library, id);
    removeFeed(library, id);
    passwords.forget(feed);
  });
  await passwords.syncKeychain();
}

/** Finds the feed at an address or on its page, subscribes, and takes in its articles. */
export async function subscribe(
  context: Context,
  typed: string,
  choices: FeedChoices,
  discover = true,
): Promise<Feed & { added: number }> {
  const { library } = context;
  const { url, login: inAddress } = parseAddress(typed);
  const login = choices.login ?? inAddress;
  const zone = checkedZone(choices.timeZone ?? timeZoneOf(library));
  const network = await networkSettings(context);
  const response = await context.readers.use(undefined, (reader) =>
    reader.feed({ url, login, zone, discover }, network),
  );
  if (response.kind === 'failed' && !PASSING.includes(response.error.code)) {
    context.log.message('feed not added', response.error, { host: new URL(url).host });
    throw new Problem(response.error.code, response.error.values);
  }

  const found = response.kind === 'fetched' ? response : { url, site: null, title: '' };
  const id = library.write(() => {
    const own = findFeed(library, found.url) ?? addFeed(library, { ...found, title: choices.title ?? found.title });
    applyChoices(context, own, { ...choices, login: sharesLogin(url, found.url) ? login : undefined });
    return own;
  });
  const [{ added }] = await Promise.all([
    refreshFeeds(context, [id], response),
    login && context.passwords.syncKeychain(),
  ]);
  return { ...listFeeds(library).find((feed) => feed.id === id)!, added };
}

/** Subscribes to a company's filings in EDGAR. */
export async function subscribeToFilings(context: Context, ticker: string, choices: FeedChoices) {
  const url = filingsAddress(ticker);
  if (!url) throw new Problem('badTicker', { ticker });
  if (!networkState(context).secContact) throw new Problem('secContactNeeded');
  // For a ticker that it lacks, EDGAR sends a page, whose links would lead to other feeds.
  return subscribe(context, url, choices, false).catch((error: unknown) => {
    const { code, values } = messageOf(error);
    throw code === 'notAFeed' || values?.status === 404 ? new Problem('unknownTicker', { ticker }) : error;
  });
}

/** Subscribes without fetching. The feeds are due at once. */
export async function importOpml(context: Context, file: string) {
  const { library } = context;
  const result = { added: 0, unchanged: 0, skipped: [] as SkippedRow[] };
  const subscriptions = await context.readers.use(undefined, (reader) => reader.subscriptions(file));
  const unfiled = new Set<number>();
  await library.writeInSlices(subscriptions, ({ title, site, folder, ...given }) => {
    try {
      const { url, login } = parseAddress(given.url);
      const known = findFeed(library, url);
      if (known) {
        // Some readers list each feed once at the top, and again in its folder.
        if (folder && unfiled.delete(known)) changeFeed(library, known, { folder });
        result.unchanged++;
        return;
      }
      const name = title === given.url ? '' : withoutLogin(title);
      const feed = { url, title: name, site: webLink(site ?? undefined) ?? null };
      library.write(() => {
        const id = addFeed(library, feed);
        applyChoices(context, id, { folder, login });
        if (!folder) unfiled.add(id);
      });
      result.added++;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      result.skipped.push({ where: withoutLogin(title), reason: messageOf(error) });
    }
  });
  await context.passwords.syncKeychain();
  return result;
}

export async function exportOpml({ library }: Context, file: string) {
  const feeds = listFeeds(library);
  await writeWhole(file, (partial) => writeFile(partial, toOpml(feeds)));
  return { file, feeds: feeds.length };
}
