import { MIMEType } from 'node:util';
import { CookieJar } from 'tough-cookie';
import { version } from '../../../../package.json';
import { isSec, type Answer, type Login } from '../../../shared/network';
import { Problem, messageOf } from '../../../shared/problem';
import { resolveLink, sharesLogin, webLink } from '../links';
import type { Reach } from './addresses';
import { exchange } from './exchange';
import type { Network } from './network';

const MOST_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Request extends Reach {
  url: string;
  method?: 'HEAD';
  headers?: Record<string, string>;
  /** Sent only to the host of `home`. */
  login?: Login | null;
}

export interface Download {
  /** After redirects. */
  url: string;
  /** Whether it took redirects, all of them permanent, to get there. */
  moved: boolean;
  status: number;
  header(name: string): string | undefined;
  /** Of the first answer that has it, which may be a redirect. */
  firstHeader(name: string): string | undefined;
  type?: MIMEType;
  bytes: Buffer;
}

function headersFor(url: string, { home, login, headers }: Request, { secContact }: Network, cookie: string) {
  const basic = login && sharesLogin(home, url) && Buffer.from(`${login.user}:${login.password}`).toString('base64');
  return {
    'user-agent': `Tagwire/${version}${secContact && isSec(url) ? ` ${secContact}` : ''}`,
    ...headers,
    ...(basic && { authorization: `Basic ${basic}` }),
    ...(cookie && { cookie }),
  };
}

function typeOf(header: string | undefined): MIMEType | undefined {
  try {
    return new MIMEType(header ?? '');
  } catch {
    return undefined;
  }
}

const valuesIn = (answers: Answer<Buffer>[], name: string) =>
  answers.flatMap(({ headers }) => headers.flatMap(([own, value]) => (own === name ? value : [])));

/** Fetches within the limits of time, size and reach. An error status is a result, not a failure. */
export async function download(request: Request, network: Network): Promise<Download> {
  let [link, base]: (string | undefined)[] = [request.url];
  let seconds = network.timeoutSeconds;
  const timedOut = new Problem('timedOut', { seconds });
  const answers: Answer<Buffer>[] = [];
  // Some sites redirect until their cookie comes back. None is kept beyond this one request.
  const cookies = new CookieJar();
  while (answers.length <= MOST_REDIRECTS) {
    const url = webLink(link, base);
    if (!url) throw new Problem('addressRefused', { host: resolveLink(link, base)?.protocol ?? '' });
    if (seconds <= 0) throw timedOut;
    await network.takeTurn(url);
    const began = Date.now();
    const headers = headersFor(url, request, network, await cookies.getCookieString(url));
    const answer = await exchange({ url, method: request.method, headers, seconds }, request, network).catch(
      (error: unknown) => Promise.reject(messageOf(error).code === 'timedOut' ? timedOut : (error as Error)),
    );
    seconds -= (Date.now() - began) / 1000;
    const { status, body: bytes } = answer;
    const header = (name: string) => valuesIn([answer], name)[0];
    if (status === 403 && isSec(url) && !network.secContact) throw new Problem('secContactNeeded');
    if (!REDIRECTS.includes(status) || !header('location')) {
      // An address that needs a cookie cannot be called by itself next time.
      const moved = answers.length > 0 && !headers.cookie && answers.every((hop) => [301, 308].includes(hop.status));
      const firstHeader = (name: string) => valuesIn([...answers, answer], name)[0];
      return { url, moved, status, header, firstHeader, type: typeOf(header('content-type')), bytes };
    }
    for (const cookie of valuesIn([answer], 'set-cookie')) await cookies.setCookie(cookie, url, { ignoreError: true });
    answers.push(answer);
    [link, base] = [header('location'), url];
  }
  throw new Problem('tooManyRedirects');
}
