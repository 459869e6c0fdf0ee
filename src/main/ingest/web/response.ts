import { Problem } from '../../../shared/problem';
import { decode, markupEncoding } from '../decode';
import type { Download } from './download';

export const refusalOf = ({ status }: Download) =>
  new Problem(status === 401 ? 'loginRefused' : status >= 500 || status === 429 ? 'serverBusy' : 'httpError', {
    status,
  });

export const textOf = ({ bytes, type, url }: Download) =>
  decode(bytes, markupEncoding(bytes, url, type?.params.get('charset')?.replaceAll(/["'\s]/g, '')));
