import { unescape } from 'node:querystring';
import type { Login } from '../../shared/network';

/** An absolute address, or undefined if the text is none. */
export function resolveLink(link: string | undefined, base?: string): URL | undefined {
  const text = link?.trim();
  return text && URL.canParse(text, base) ? new URL(text, base) : undefined;
}

/** Only http and https, and never with a password in it. */
export function webLink(link: string | undefined, base?: string): string | undefined {
  const url = resolveLink(link, base);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  url.username = url.password = '';
  return url.href;
}

/** The user name and password in an address. People leave a % in them unescaped. */
export function loginIn({ username, password }: URL): Login | undefined {
  return username || password ? { user: unescape(username), password: unescape(password) } : undefined;
}

/** Whether a password that was given for one address may go to another: the same host, and no less secure. */
export function sharesLogin(given: string, other: string): boolean {
  const [own, url] = [new URL(given), new URL(other)];
  return url.host === own.host && (url.protocol === own.protocol || url.protocol === 'https:');
}
