// One request and its answer, as plain data, because Chromium makes some of them in another process.

export interface Login {
  user: string;
  password: string;
}

export interface Exchange {
  url: string;
  method?: 'HEAD';
  headers: Record<string, string>;
  /** With no password in it. Empty for a direct connection. */
  proxy: string;
  proxyLogin?: Login;
  /** The time that is left. */
  seconds: number;
}

/** A redirect is an answer too. Only a success has a body, which is decompressed. */
export interface Answer<Body> {
  status: number;
  /** Names are in lower case. */
  headers: [string, string][];
  body: Body;
}

/** Its body is in base64. */
export type ViaChromium = (exchange: Exchange) => Promise<Answer<string>>;

const hostOf = (url: string) => URL.parse(url)?.hostname.replace(/\.$/, '') ?? '';

export const isSec = (url: string) => /(?:^|\.)sec\.gov$/.test(hostOf(url));

/** Its links lead to pages that find the article only by running a script. */
export const isGoogleNews = (url: string) => hostOf(url) === 'news.google.com';
