import { useTranslation } from 'react-i18next';
import type { Fix } from '../../shared/quality';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { CardHeader } from '../common/CardHeader';
import { applyThreshold } from './Threshold';
import type { Asker } from './use-questions';
import { wholePoints } from './whole-points';

export function Fixes({ model, fixes, asker }: { model: string; fixes: Fix[]; asker: Asker }) {
  const { t } = useTranslation();
  const { go } = useNavigation();

  function remedyFor(fix: Fix): { why: string; label: string; run: () => void } {
    const teach = () => go({ view: 'review', tag: fix.tag });
    switch (fix.cause) {
      case 'fewExamples':
        return { why: t('fixes.fewExamples', { count: fix.examples }), label: t('quality.startReview'), run: teach };
      case 'drift':
        return { why: t('fixes.drift', fix), label: t('fixes.teachLatest'), run: teach };
      case 'rejected':
      case 'oftenWrong':
        return { why: t('fixes.drift', fix), label: t('fixes.teachMeaning'), run: teach };
      case 'confused':
        return { why: t('fixes.confused', fix), label: t('fixes.tellApart'), run: () => asker.settle(fix) };
      case 'inconsistent':
        return {
          why: t('fixes.inconsistent', { count: fix.keys.length }),
          label: t('fixes.lookAgain', { count: fix.keys.length }),
          run: () => asker.settle(fix),
        };
      case 'threshold':
        return {
          why: t(fix.isLower ? 'fixes.tooHigh' : 'fixes.tooLow', {
            from: wholePoints(fix.from),
            to: wholePoints(fix.to),
          }),
          label: t(fix.isLower ? 'fixes.lower' : 'fixes.raise'),
          run: () => applyThreshold(model, fix.tag, fix.shift),
        };
    }
  }

  return (
    <section className="card" aria-label={t('fixes.title')}>
      <CardHeader title={t('fixes.title')} hint={t('fixes.hint')} />
      <ul className="fixes">
        {fixes.map((fix) => {
          const { why, label, run } = remedyFor(fix);
          return (
            <li key={fix.tag}>
              <b className="clipped">{fix.tag}</b>
              <span className="badge">{t(`fixes.causes.${fix.cause}`)}</span>
              <span className="hint">{why}</span>
              <Button onPress={run}>{label}</Button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
