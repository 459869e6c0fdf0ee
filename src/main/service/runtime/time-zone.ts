import { Info } from 'luxon';
import { Problem } from '../../../shared/problem';

/** Takes an IANA name, or an offset such as UTC+8. */
export function checkedZone(zone: string): string {
  if (!Info.normalizeZone(zone).isValid) throw new Problem('unknownTimeZone', { zone });
  return zone;
}
