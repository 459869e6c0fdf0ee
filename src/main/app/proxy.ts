import { session } from 'electron';

const SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS5: 'socks5', SOCKS: 'socks5' };

/** Chromium reads the system's settings, and runs its proxy script if it has one. Empty for a direct connection. */
export async function systemProxyFor(url: string): Promise<string> {
  const [kind = '', address] = (await session.defaultSession.resolveProxy(url)).split(';')[0]!.trim().split(' ');
  return kind in SCHEMES ? `${SCHEMES[kind]}://${address}` : '';
}
