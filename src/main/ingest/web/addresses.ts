import { lookup } from 'node:dns/promises';
import type { LookupAddress } from 'node:dns';
import ipaddr from 'ipaddr.js';
import { Problem } from '../../../shared/problem';

/** Some proxy programs answer every name with an address in this range, and route it themselves. */
const PROXY_STAND_INS = ipaddr.parseCIDR('198.18.0.0/15');

/** `unicast` for the public internet, and otherwise `loopback`, `private`, `linkLocal` and so on. */
function rangeOf(address: string): string {
  const parsed = ipaddr.process(address);
  return parsed.kind() === 'ipv4' && parsed.match(PROXY_STAND_INS) ? 'unicast' : parsed.range();
}

export const addressesOf = (url: URL): Promise<LookupAddress[]> =>
  lookup(url.hostname.replaceAll(/^\[|\]$/g, ''), { all: true });

export interface Reach {
  /** The address that the user gave. Its host may be anywhere. */
  home: string;
  /** Lets a feed on a private network move within that kind of network. The links in it never may. */
  mayMove?: boolean;
}

/** Refuses a loopback or private address other than the feed's own. */
export async function checkReach(url: URL, addresses: LookupAddress[], { home, mayMove }: Reach): Promise<void> {
  const own = URL.canParse(home) ? new URL(home) : undefined;
  if (url.host === own?.host) return;
  const inner = addresses.map(({ address }) => rangeOf(address)).filter((range) => range !== 'unicast');
  if (inner.length === 0) return;
  const ownRanges =
    mayMove && own ? (await addressesOf(own).catch(() => [])).map(({ address }) => rangeOf(address)) : [];
  if (!inner.every((range) => ownRanges.includes(range))) throw new Problem('addressRefused', { host: url.host });
}
