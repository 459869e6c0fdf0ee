import type { Library } from '../db/library';
import { getSetting, setSetting } from '../db/settings';
import type { FeedLogin } from '../passwords/entries';

interface ProxyAccount {
  /** Its host and port. */
  proxy: string;
  user: string;
}

/** The library holds only the user name. The password is kept as a feed's is, under an address that no feed can have. */
export function proxyAccount(library: Library): (ProxyAccount & FeedLogin) | undefined {
  const account = JSON.parse(getSetting(library, 'proxyLogin') ?? 'null') as ProxyAccount | null;
  return account ? { ...account, firstUrl: 'proxy:', url: `proxy://${account.proxy}` } : undefined;
}

export const saveProxyAccount = (library: Library, account: ProxyAccount | null) =>
  setSetting(library, 'proxyLogin', JSON.stringify(account));
