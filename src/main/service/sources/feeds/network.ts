import { setTimeout } from 'node:timers/promises';
import { isSec } from '../../../../shared/network';
import { Problem } from '../../../../shared/problem';
import type { NetworkChoices, NetworkState } from '../../../../shared/sources';
import type { NetworkCalls, NetworkSettings } from '../../../ingest/web/network';
import { getSetting, setSetting } from '../../../library/db/settings';
import { makeFailingFeedsDue } from '../../../library/sources/feeds';
import { proxyAccount, saveProxyAccount } from '../../../library/sources/proxy-account';
import type { Context } from '../../runtime/context';
import type { Host } from '../../runtime/host';

/** The SEC allows ten requests a second, and other hosts are treated no worse. These let nine through at most. */
const PACE = { gapMs: 150, atOnce: 3 };

/** When each host's next request would be due, if all were evenly spaced. */
const nextTurns = new Map<string, number>();

async function takeTurn(url: string): Promise<void> {
  const [host, now] = [isSec(url) ? 'sec.gov' : new URL(url).host, performance.now()];
  for (const [other, time] of nextTurns) if (time < now) nextTurns.delete(other);
  const due = nextTurns.get(host) ?? now;
  nextTurns.set(host, due + PACE.gapMs);
  const wait = due - now - (PACE.atOnce - 1) * PACE.gapMs;
  if (wait > 0) await setTimeout(wait);
}

export const networkCalls = (host: Host): NetworkCalls => ({
  proxyFor: async (url) => host.proxyFor(url),
  takeTurn,
  viaChromium: async (exchange) => (await host.viaChromium?.(exchange)) ?? null,
});

export async function networkSettings(
  { library, host, passwords }: Context,
  signal = new AbortController().signal,
): Promise<NetworkSettings> {
  const account = proxyAccount(library);
  // Away from the office no proxy asks for it, so a password that cannot be had stops nothing here.
  const login = account && (await passwords.loginOf(account, signal).catch(() => null));
  return {
    timeoutSeconds: host.timeoutSeconds,
    secContact: getSetting(library, 'secContact') || undefined,
    proxyLogin: login ? { ...login, proxy: account.proxy } : undefined,
  };
}

/** As "host:port", which is how the message about a refusal names it. */
function proxyNamed(typed: string): string {
  const host = URL.parse(typed.includes('://') ? typed : `http://${typed}`)?.host;
  if (!host) throw new Problem('badProxy');
  return host;
}

/** Changes what is given, and returns the whole. */
export async function changeNetwork(
  { library, passwords }: Context,
  { secContact, proxyLogin }: NetworkChoices,
): Promise<NetworkState> {
  library.write(() => {
    if (secContact !== undefined) setSetting(library, 'secContact', secContact ?? '');
    if (proxyLogin !== undefined) {
      const before = proxyAccount(library);
      saveProxyAccount(library, proxyLogin && { proxy: proxyNamed(proxyLogin.proxy), user: proxyLogin.user });
      if (proxyLogin) passwords.save(proxyAccount(library)!, proxyLogin.password);
      else if (before) passwords.forget(before);
    }
    if (secContact || proxyLogin) makeFailingFeedsDue(library);
  });
  if (proxyLogin !== undefined) await passwords.syncKeychain();
  return networkState({ library });
}

export function networkState({ library }: Pick<Context, 'library'>): NetworkState {
  const account = proxyAccount(library);
  return {
    secContact: getSetting(library, 'secContact') || null,
    proxyLogin: account ? { proxy: account.proxy, user: account.user } : null,
  };
}
