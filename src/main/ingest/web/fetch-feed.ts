import { isTag } from 'domhandler';
import { DomUtils, parseDocument } from 'htmlparser2';
import type { Message } from '../../../shared/messages';
import { Problem, messageOf } from '../../../shared/problem';
import { readFeed, type FeedContents } from '../feeds/read-feed';
import { webLink } from '../links';
import { checkNesting } from '../nesting';
import { download, type Request } from './download';
import type { Network } from './network';
import { refusalOf, retryTime, textOf } from './response';

const ACCEPT = 'application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.5';
const FEED_TYPE = /^application\/((rss|atom|rdf)\+xml|feed\+json|json)$|^(text|application)\/xml$/i;
const MOST_LINKS_TRIED = 5;

export interface FeedRequest extends Pick<Request, 'url' | 'login'> {
  zone: string;
  etag?: string | null;
  lastModified?: string | null;
  /** Follows a page's links to its feed. */
  discover?: boolean;
}

export type FeedResponse =
  | { kind: 'fetched'; contents: FeedContents; url: string; etag: string | null; lastModified: string | null }
  | { kind: 'unchanged' }
  | { kind: 'failed'; error: Message; retryAt?: number };

/** The feeds that a page announces, and then its links that look like feeds. */
function feedLinksIn(page: string, address: string): string[] {
  checkNesting(page);
  const elements = DomUtils.filter(isTag, parseDocument(page).children).filter(isTag);
  const base = webLink(elements.find(({ name }) => name === 'base')?.attribs.href, address) ?? address;
  const announced = elements.filter(
    ({ name, attribs }) =>
      name === 'link' && /alternate|feed/i.test(attribs.rel ?? '') && FEED_TYPE.test(attribs.type ?? ''),
  );
  const likely = elements.filter(
    ({ name, attribs }) =>
      name === 'a' && /[./](rss|atom|feed)(\.xml|\.json|\/)?$|\.(xml|rdf)$/i.test(attribs.href ?? ''),
  );
  return [...new Set([...announced, ...likely].flatMap(({ attribs }) => webLink(attribs.href, base) ?? []))];
}

/** Never fails: a fault is one of the results. */
export async function fetchFeed(request: FeedRequest, network: Network, home = request.url): Promise<FeedResponse> {
  const { url, login, zone, etag, lastModified, discover } = request;
  try {
    const headers = {
      accept: ACCEPT,
      ...(etag && { 'if-none-match': etag }),
      ...(lastModified && { 'if-modified-since': lastModified }),
    };
    const response = await download({ url, home, login, headers, mayMove: url === home }, network);
    if (response.status === 304) return { kind: 'unchanged' };
    if (response.status >= 300)
      return { kind: 'failed', error: refusalOf(response).detail, retryAt: retryTime(response) };

    const text = textOf(response);
    const contents = readFeed(text, zone, webLink(response.header('content-location'), response.url) ?? response.url);
    if (contents) {
      const validators = {
        etag: response.header('etag') ?? null,
        lastModified: response.header('last-modified') ?? null,
      };
      return { kind: 'fetched', contents, url: response.moved ? response.url : url, ...validators };
    }
    for (const link of discover ? feedLinksIn(text, response.url).slice(0, MOST_LINKS_TRIED) : []) {
      const found = await fetchFeed({ url: link, login, zone }, network, home);
      if (found.kind === 'fetched') return found;
    }
    throw new Problem(discover ? 'noFeedFound' : 'notAFeed', { place: url });
  } catch (error) {
    return { kind: 'failed', error: messageOf(error) };
  }
}
