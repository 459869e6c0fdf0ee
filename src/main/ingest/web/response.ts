import { Problem } from '../../../shared/problem';
import { decode, guessEncoding } from '../decode';
import type { Download } from './download';

export const refusalOf = ({ status }: Download) =>
  new Problem(status === 401 ? 'loginRefused' : status >= 500 || status === 429 ? 'serverBusy' : 'httpError', {
    status,
  });

/** Servers say these of everything that they send. */
const BLANKET_CHARSET = /^(utf-?8|(us-)?ascii|iso-8859-1|)$/i;

export function textOf({ bytes, type, url }: Download): string {
  const charset = type?.params.get('charset')?.replaceAll(/["'\s]/g, '') ?? '';
  return decode(bytes, BLANKET_CHARSET.test(charset) ? guessEncoding(bytes, url, true) : charset);
}
