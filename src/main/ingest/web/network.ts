import type { Answer, Exchange, Login } from '../../../shared/network';

/** What a request asks of the service, from whichever thread. */
export interface NetworkCalls {
  /** The proxy's address for a request, or nothing to go direct. */
  proxyFor: (url: string) => Promise<string>;
  /** Waits until the address's host may be called again. */
  takeTurn: (url: string) => Promise<void>;
  /** Null on the command line, which has no Chromium. */
  viaChromium: (exchange: Exchange) => Promise<Answer<string> | null>;
}

export interface NetworkSettings {
  timeoutSeconds: number;
  /** An e-mail address, which only the SEC is told. */
  secContact?: string;
  /** Only the proxy with this host and port is told. */
  proxyLogin?: Login & { proxy: string };
}

export type Network = NetworkCalls & NetworkSettings;
