import { Problem } from '../../../shared/problem';
import { decode, markupEncoding } from '../decode';
import type { Download } from './download';

export const refusalOf = ({ status }: Download) =>
  new Problem(status === 401 ? 'loginRefused' : status >= 500 || status === 429 ? 'serverBusy' : 'httpError', {
    status,
  });

export const textOf = ({ bytes, type, url }: Download) =>
  decode(bytes, markupEncoding(bytes, url, type?.params.get('charset')?.replaceAll(/["'\s]/g, '')));

/** When the server asks to be called again, in milliseconds since 1970. The hub says it in a RateLimit header. */
export function retryTime({ header }: Download): number | undefined {
  const value = header('retry-after')?.trim() ?? /\br=0;\s*t=(\d+)/.exec(header('ratelimit') ?? '')?.[1] ?? '';
  return (/^\d+$/.test(value) ? Date.now() + 1000 * Number(value) : Date.parse(value)) || undefined;
}
