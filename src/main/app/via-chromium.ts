// Chromium signs in to a proxy as the browser does, with NTLM or Kerberos too, and trusts the system's certificates.
import { hash } from 'node:crypto';
import { app, net, session, type Session } from 'electron';
import { LIMITS, MEGABYTE } from '../../shared/limits';
import type { Answer, Exchange, ViaChromium } from '../../shared/network';
import { Problem } from '../../shared/problem';

/** A password that was refused rests this long, so that a refresh of many feeds does not lock the analyst's account. */
const REST_MS = 10 * 60_000;
const NO_NETWORK =
  /ERR_(NAME_NOT_RESOLVED|NAME_RESOLUTION_FAILED|INTERNET_DISCONNECTED|ADDRESS_UNREACHABLE|NETWORK_CHANGED)/;
const NO_LOGIN = /ERR_(PROXY_AUTH|INVALID_AUTH_CREDENTIALS|MISSING_AUTH_CREDENTIALS|UNSUPPORTED_AUTH|TOO_MANY_RETRIES)/;

/** A session of its own, in memory only, for each proxy and login. The window's session has no network. */
interface Route {
  session: Promise<Session>;
  refusedAt: number;
  /** By address, the cookies of the redirects that are under way. The request's own event leaves them out. */
  cookies: Map<string, Answer<string>['headers']>;
}
const routes = new Map<string, Route>();

function routeFor({ proxy, proxyLogin }: Exchange): Route {
  const name = `network-${hash('sha256', JSON.stringify([proxy, proxyLogin]))}`;
  const cookies: Route['cookies'] = new Map();
  async function open() {
    await app.whenReady();
    const own = session.fromPartition(name, { cache: false });
    own.webRequest.onHeadersReceived(({ url, statusCode, responseHeaders = {} }, goOn) => {
      const given = listed(responseHeaders).filter(([header]) => header === 'set-cookie');
      if (statusCode >= 300 && given.length > 0) cookies.set(url, given);
      goOn({});
    });
    await own.setProxy(proxy ? { proxyRules: proxy, proxyBypassRules: '<-loopback>' } : { mode: 'direct' });
    return own;
  }
  if (!routes.has(name)) routes.set(name, { session: open(), refusedAt: 0, cookies });
  return routes.get(name)!;
}

function explained({ message }: Error, { url, proxy: address }: Exchange): Problem {
  const [host, proxy] = [new URL(url).host, URL.parse(address)?.host ?? ''];
  if (NO_NETWORK.test(message) || !net.isOnline()) return new Problem('hostUnreachable');
  if (proxy && NO_LOGIN.test(message)) return new Problem('proxyLoginRefused', { proxy });
  if (message.includes('ERR_PROXY_CONNECTION_FAILED')) return new Problem('proxyUnreachable', { proxy });
  if (message.includes('ERR_TUNNEL_CONNECTION_FAILED')) return new Problem('proxyRefused', { proxy, host });
  if (message.includes('ERR_CERT_AUTHORITY_INVALID')) return new Problem('certificateUntrusted', { host });
  return new Problem('connectionFailed', { cause: message });
}

const listed = (headers: Record<string, string | string[]>): Answer<string>['headers'] =>
  Object.entries(headers).flatMap(([name, values]) =>
    [values].flat().map((value): [string, string] => [name.toLowerCase(), value]),
  );

/** One request, whose redirect is handed back, so that the caller can check where it leads. */
export const viaChromium: ViaChromium = async (exchange) => {
  const { url, method, headers, proxy, proxyLogin, seconds } = exchange;
  const route = routeFor(exchange);
  // Not `net.fetch`, which fails on a manual redirect and hangs on a Chinese header.
  const request = net.request({ url, method, headers, session: await route.session, redirect: 'manual' });
  let timer: NodeJS.Timeout | undefined;
  let hasSignedIn = false;
  return new Promise<Answer<string>>((resolve, reject) => {
    const fail = (error: Error) => reject(explained(error, exchange));
    const refused = () => reject(new Problem('proxyLoginRefused', { proxy: URL.parse(proxy)?.host ?? '' }));
    timer = setTimeout(() => reject(new Problem('timedOut', { seconds })), 1000 * seconds);
    request.on('error', fail);
    request.on('login', ({ isProxy }, signIn) => {
      if (!isProxy) return signIn();
      if (hasSignedIn) route.refusedAt = Date.now();
      if (!proxyLogin || Date.now() - route.refusedAt < REST_MS) return refused();
      hasSignedIn = true;
      signIn(proxyLogin.user, proxyLogin.password);
    });
    request.on('redirect', (status, _method, location, given) =>
      resolve({
        status,
        headers: [['location', location], ...listed(given), ...(route.cookies.get(url) ?? [])],
        body: '',
      }),
    );
    request.on('response', (response) => {
      const answer = { status: response.statusCode, headers: listed(response.headers), body: '' };
      const chunks: Buffer[] = [];
      let size = 0;
      response.on('error', fail);
      if (answer.status === 407) return refused();
      if (answer.status >= 300) return resolve(answer);
      response.on('data', (chunk) => {
        chunks.push(chunk);
        if ((size += chunk.length) > LIMITS.responseMegabytes * MEGABYTE)
          reject(new Problem('responseTooLarge', { limit: LIMITS.responseMegabytes }));
      });
      response.on('end', () => resolve({ ...answer, body: Buffer.concat(chunks).toString('base64') }));
    });
    request.end();
  }).finally(() => {
    clearTimeout(timer);
    route.cookies.delete(url);
    request.abort();
  });
};
