import { useTranslation } from 'react-i18next';
import type { EvidenceName, Worth as Shares } from '../../shared/models';
import { points } from '../common/format';

/** What each source of evidence added on held-out articles, most first. */
export function Worth({ worth }: { worth: Shares }) {
  const { t } = useTranslation();
  const rows = (Object.entries(worth) as [EvidenceName, number][]).sort((a, b) => b[1] - a[1]);
  // With next to nothing held out, no source can show its worth.
  if (!rows.some(([, value]) => value > 0)) return null;
  return (
    <section className="worth" aria-label={t('evidence.title')}>
      <b>{t('evidence.title')}</b>
      <p className="hint">{t('evidence.hint')}</p>
      <dl>
        {rows.map(([name, value]) => (
          <div key={name}>
            <dt>{t(`evidence.${name}`)}</dt>
            <dd>{points(Math.max(0, value))}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
