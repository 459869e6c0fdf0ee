import { t } from 'i18next';
import { momentOf, spanOf } from '../../shared/query/moments';

/** A rolling period by its name, as "Last 3 days". */
export function rollingName(when: string): string | undefined {
  const span = spanOf(when);
  if (span) return t(`search.last.${span.unit}`, { count: span.count });
  return when === 'today' || when === 'yesterday' ? t(`search.${when}`) : undefined;
}

export function momentText(when: string, zone: string): string {
  const moment = momentOf(when, zone);
  return moment.toFormat(moment.equals(moment.startOf('day')) ? 'yyyy-MM-dd' : 'yyyy-MM-dd HH:mm');
}
