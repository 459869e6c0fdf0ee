import type { TFunction } from 'i18next';
import { useTranslation } from 'react-i18next';
import type { Reason } from '../../shared/events';

export function reasonText(t: TFunction, reason: Reason): string {
  switch (reason.kind) {
    case 'starred':
    case 'learned':
      return t(`reasons.${reason.kind}`);
    case 'like':
    case 'likeLowered':
      return t(`reasons.${reason.kind}`, { headline: reason.headline });
    case 'watchlist':
    case 'tags':
      return t(`reasons.${reason.kind}`, { names: reason.names.join(t('comma')) });
    case 'carried':
      return reason.sources > 1
        ? t('reasons.sources', { count: reason.sources })
        : t('reasons.flashes', { count: reason.flashes });
  }
}

/** Why an event stands where it does, on one line. The tooltip has all of it. */
export function Reasons({ reasons = [] }: { reasons?: Reason[] }) {
  const { t } = useTranslation();
  const texts = reasons.map((reason) => reasonText(t, reason));
  return (
    texts.length > 0 && (
      <span className="reasons clipped" title={texts.join('\n')}>
        {texts.join(' · ')}
      </span>
    )
  );
}
