import type { LookupAddress } from 'node:dns';
import { MIMEType } from 'node:util';
import { Agent, ProxyAgent, fetch, type Dispatcher, type Response } from 'undici';
import { version } from '../../../../package.json';
import { LIMITS, MEGABYTE } from '../../../shared/limits';
import { Problem, causeOf } from '../../../shared/problem';
import { resolveLink, sharesLogin, webLink } from '../links';
import { addressesOf, checkReach, type Reach } from './addresses';

const MOST_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];
const NO_NETWORK = /^(ENOTFOUND|EAI_AGAIN|EAI_FAIL|ENETUNREACH|ENETDOWN|EHOSTUNREACH)$/;

export interface Network {
  /** The proxy's address for a request, or nothing to go direct. */
  proxyFor(url: string): Promise<string>;
  timeoutSeconds: number;
}

export interface Request extends Reach {
  url: string;
  method?: 'HEAD';
  headers?: Record<string, string>;
  /** Sent only to the host of `home`. */
  login?: { user: string; password: string } | null;
}

export interface Download {
  /** After redirects. */
  url: string;
  /** Whether it took redirects, all of them permanent, to get there. */
  moved: boolean;
  status: number;
  header(name: string): string | undefined;
  /** Of the first answer, before any redirect. */
  firstHeader(name: string): string | undefined;
  type?: MIMEType;
  bytes: Buffer;
}

/** Connects only to the addresses that were checked, so a name cannot change its answer in between. */
const pinnedTo = (addresses: LookupAddress[]) =>
  new Agent({ connect: { autoSelectFamily: true, lookup: (_name, _options, answer) => answer(null, addresses) } });

async function routeTo(url: URL, request: Request, network: Network): Promise<Dispatcher> {
  const proxy = await network.proxyFor(url.href);
  // Behind a proxy, outside names may not resolve here at all.
  const addresses = await addressesOf(url).catch((error: unknown) => (proxy ? [] : Promise.reject(error as Error)));
  await checkReach(url, addresses, request);
  return proxy ? new ProxyAgent({ uri: proxy, proxyTunnel: false }) : pinnedTo(addresses);
}

function authorization(url: URL, { home, login }: Request): Record<string, string> {
  if (!login || !sharesLogin(home, url.href)) return {};
  return { authorization: `Basic ${Buffer.from(`${login.user}:${login.password}`).toString('base64')}` };
}

async function bodyOf(response: Response): Promise<Buffer> {
  const limit = LIMITS.responseMegabytes;
  const tooLarge = new Problem('responseTooLarge', { limit });
  if (Number(response.headers.get('content-length')) > limit * MEGABYTE) throw tooLarge;
  const chunks: Uint8Array[] = [];
  let size = 0;
  // The stream is already decompressed.
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > limit * MEGABYTE) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function typeOf(header: string | undefined): MIMEType | undefined {
  try {
    return new MIMEType(header ?? '');
  } catch {
    return undefined;
  }
}

async function follow(request: Request, network: Network, signal: AbortSignal): Promise<Download> {
  let [link, base]: (string | undefined)[] = [request.url];
  let permanent = true;
  let firstHeader: Download['header'] | undefined;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const address = webLink(link, base);
    if (!address) throw new Problem('addressRefused', { host: resolveLink(link, base)?.protocol ?? '' });
    const url = new URL(address);
    const dispatcher = await routeTo(url, request, network);
    try {
      const headers = { 'user-agent': `Tagwire/${version}`, ...request.headers, ...authorization(url, request) };
      const response = await fetch(url, { method: request.method, headers, dispatcher, signal, redirect: 'manual' });
      const { status } = response;
      const header = (name: string) => response.headers.get(name) ?? undefined;
      firstHeader ??= header;
      if (!REDIRECTS.includes(status) || !header('location')) {
        const bytes = response.ok && request.method !== 'HEAD' ? await bodyOf(response) : Buffer.of();
        return {
          url: address,
          moved: hops > 0 && permanent,
          status,
          header,
          firstHeader,
          type: typeOf(header('content-type')),
          bytes,
        };
      }
      permanent &&= status === 301 || status === 308;
      [link, base] = [header('location'), address];
    } finally {
      void dispatcher.destroy();
    }
  }
  throw new Problem('tooManyRedirects');
}

/** Fetches within the limits of time, size and reach. An error status is a result, not a failure. */
export async function download(request: Request, network: Network): Promise<Download> {
  const signal = AbortSignal.timeout(network.timeoutSeconds * 1000);
  try {
    return await follow(request, network, signal);
  } catch (error) {
    if (error instanceof Problem) throw error;
    if (signal.aborted) throw new Problem('timedOut', { seconds: network.timeoutSeconds });
    const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    if (NO_NETWORK.test(cause.code ?? '')) throw new Problem('hostUnreachable');
    throw new Problem('connectionFailed', { cause: causeOf(cause) || (cause.code ?? '') });
  }
}
