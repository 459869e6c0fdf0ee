import type { LookupAddress } from 'node:dns';
import { Agent, Pool, ProxyAgent, fetch, type Dispatcher, type Response } from 'undici';
import { LIMITS, MEGABYTE } from '../../../shared/limits';
import type { Answer, Exchange } from '../../../shared/network';
import { Problem, causeOf } from '../../../shared/problem';
import { secureContext } from './certificates';

/** As much as Chromium takes. Yahoo's pages pass Node's 16 KB. */
const MOST_HEADER_BYTES = 256 * 1024;
/** Node gives each address but the last only 250 ms, which is less than a round trip across the Pacific may take. */
const ATTEMPT_MS = 3000;
const NO_NETWORK = /^(ENOTFOUND|EAI_AGAIN|EAI_FAIL|ENETUNREACH|ENETDOWN|EHOSTUNREACH)$/;
const UNTRUSTED = /SELF_SIGNED|^UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)|^CERT_UNTRUSTED$/;

function dispatcherFor({ url, proxy, proxyLogin, seconds }: Exchange, addresses: LookupAddress[]): Dispatcher {
  const connect = {
    ...([url, proxy].some((address) => address.startsWith('https:')) && { secureContext: secureContext() }),
    timeout: 1000 * seconds,
    // A connection lasts for one request, so it needs no probes, and Wine cannot set them up.
    keepAlive: false,
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: ATTEMPT_MS,
  };
  const factory = (origin: string | URL, options: object) =>
    new Pool(origin, { ...options, maxHeaderSize: MOST_HEADER_BYTES });
  // It connects only to the addresses that were checked, so a name cannot change its answer in between.
  if (!proxy)
    return new Agent({ factory, connect: { ...connect, lookup: (_name, _options, give) => give(null, addresses) } });
  const uri = new URL(proxy);
  if (proxyLogin)
    [uri.username, uri.password] = [encodeURIComponent(proxyLogin.user), encodeURIComponent(proxyLogin.password)];
  return new ProxyAgent({ uri: uri.href, proxyTunnel: false, factory, requestTls: connect, proxyTls: connect });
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

/** Fetch wraps the real cause, sometimes twice. */
const rootOf = (error: unknown): NodeJS.ErrnoException =>
  (error as Error).cause instanceof Error ? rootOf((error as Error).cause) : (error as Error);

export function explained(error: unknown, { url, proxy }: Pick<Exchange, 'url' | 'proxy'>): Problem {
  if (error instanceof Problem) return error;
  const cause = rootOf(error);
  const code = String(cause.code ?? '');
  const [host, status] = [new URL(url).host, /^Proxy .*?\((\d{3})\)/.exec(cause.message)?.[1]];
  if (status === '407') return new Problem('proxyLoginRefused', { proxy: new URL(proxy).host });
  if (status) return new Problem('proxyRefused', { proxy: new URL(proxy).host, host });
  if (NO_NETWORK.test(code)) return new Problem('hostUnreachable');
  if (UNTRUSTED.test(code)) return new Problem('certificateUntrusted', { host });
  if (proxy && code === 'ECONNREFUSED') return new Problem('proxyUnreachable', { proxy: new URL(proxy).host });
  return new Problem('connectionFailed', { cause: causeOf(cause) || code });
}

export async function viaNode(exchange: Exchange, addresses: LookupAddress[]): Promise<Answer<Buffer>> {
  const { url, method, seconds } = exchange;
  const signal = AbortSignal.timeout(Math.ceil(1000 * seconds));
  const dispatcher = dispatcherFor(exchange, addresses);
  try {
    const response = await fetch(url, { method, headers: exchange.headers, dispatcher, signal, redirect: 'manual' });
    // A header's bytes come as Latin-1. Escaped, a Chinese address goes back to its server as it came.
    const escaped = (value: string) =>
      value.replaceAll(/[\x80-\xFF]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
    return {
      status: response.status,
      headers: Array.from(response.headers, ([name, value]) => [
        name,
        name.endsWith('location') ? escaped(value) : value,
      ]),
      body: response.ok && method !== 'HEAD' ? await bodyOf(response) : Buffer.of(),
    };
  } catch (error) {
    throw signal.aborted ? new Problem('timedOut', { seconds }) : explained(error, exchange);
  } finally {
    void dispatcher.destroy();
  }
}
