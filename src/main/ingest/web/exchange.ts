// Chooses the way for one request: direct or by a proxy, and by Node or by Chromium.
import type { Answer, Exchange } from '../../../shared/network';
import { Problem, messageOf } from '../../../shared/problem';
import { loginIn } from '../links';
import { addressesOf, checkReach, type Reach } from './addresses';
import type { Network } from './network';
import { explained, viaNode } from './via-node';

async function proxyOf(url: string, network: Network): Promise<Pick<Exchange, 'proxy' | 'proxyLogin'>> {
  const given = await network.proxyFor(url);
  if (!given) return { proxy: '' };
  const address = URL.parse(given);
  // The message leaves the address out, since it may hold a password.
  if (!address?.host) throw new Problem('badProxy');
  const saved = network.proxyLogin?.proxy === address.host ? network.proxyLogin : undefined;
  return { proxy: `${address.protocol}//${address.host}`, proxyLogin: saved ?? loginIn(address) };
}

export async function exchange(
  request: Omit<Exchange, 'proxy' | 'proxyLogin'>,
  reach: Reach,
  network: Network,
): Promise<Answer<Buffer>> {
  const url = new URL(request.url);
  const routed = { ...request, ...(await proxyOf(request.url, network)) };
  // Behind a proxy, outside names may not resolve here at all.
  const addresses = await addressesOf(url).catch((error: unknown) =>
    routed.proxy ? [] : Promise.reject(explained(error, routed)),
  );
  await checkReach(url, addresses, reach);

  async function viaChromium() {
    const answer = await network.viaChromium(routed);
    return answer && { ...answer, body: Buffer.from(answer.body, 'base64') };
  }
  // Only Chromium signs in with NTLM or Kerberos, and only Node signs in to a SOCKS proxy.
  if (routed.proxy.startsWith('http')) return (await viaChromium()) ?? viaNode(routed, addresses);
  try {
    return await viaNode(routed, addresses);
  } catch (error) {
    // Chromium knows the system's certificates on every Node, and fetches an intermediate one that a server leaves out.
    const answer = messageOf(error).code === 'certificateUntrusted' && (await viaChromium());
    if (!answer) throw error;
    return answer;
  }
}
