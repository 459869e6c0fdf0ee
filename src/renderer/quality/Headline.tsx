import { useTranslation } from 'react-i18next';
import type { Estimates } from '../../shared/quality';
import { wholePoints } from './whole-points';
import './headline.css';

/** The rare tags get a figure of their own once this many of them are measured. */
const ENOUGH_RARE_TAGS = 5;

function rareFigure({ tagEstimates }: Estimates, tailBelow: number): number | null {
  const rare = tagEstimates.filter(({ trainCount }) => trainCount < tailBelow);
  if (rare.filter(({ f1 }) => f1 !== null).length < ENOUGH_RARE_TAGS) return null;
  return rare.reduce((sum, { expected }) => sum + expected!, 0) / rare.length;
}

/** What a model is likely to score on new articles, and what that rests on. */
export function Headline({ estimates, tailBelow }: { estimates: Estimates; tailBelow: number }) {
  const { t, i18n } = useTranslation();
  const { estimate, stories, tagEstimates } = estimates;
  const { microF1, macroF1, low, high, measuredTags, tags } = estimate;
  if (macroF1 === null)
    return (
      <div className="untold">
        <b>{t('estimate.tooLittle')}</b>
        <p className="hint">{t('estimate.tooLittleHint')}</p>
      </div>
    );

  const rare = tagEstimates.every(({ trainCount }) => trainCount < tailBelow) ? null : rareFigure(estimates, tailBelow);
  const sources = Object.entries({ ...stories, checked: tagEstimates.reduce((sum, { checked }) => sum + checked, 0) })
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => t(`estimate.sources.${kind as keyof typeof stories}`, { count }));
  return (
    <>
      <dl className="figures">
        <div>
          <dt>{t('figures.macroF1')}</dt>
          <dd className="figure">
            {wholePoints(macroF1)}{' '}
            <span className="range">{t('estimate.range', { low: wholePoints(low), high: wholePoints(high) })}</span>
          </dd>
          <dd className="hint">{t('figures.macroF1Hint')}</dd>
        </div>
        <div>
          <dt>{t('figures.microF1')}</dt>
          <dd className="figure">{wholePoints(microF1)}</dd>
          <dd className="hint">{t('figures.microF1Hint')}</dd>
        </div>
        {rare === null ? (
          <div>
            <dt>{t('estimate.reliable')}</dt>
            <dd className="figure">
              {tagEstimates.filter(({ verdict }) => verdict === 'reliable').length}{' '}
              <span className="range">{t('estimate.ofTags', { count: tags })}</span>
            </dd>
            <dd className="hint">{t('estimate.reliableHint')}</dd>
          </div>
        ) : (
          <div>
            <dt>{t('figures.tailMacroF1')}</dt>
            <dd className="figure">{wholePoints(rare)}</dd>
            <dd className="hint">{t('figures.tailMacroF1Hint', { limit: tailBelow })}</dd>
          </div>
        )}
      </dl>
      <p className="hint">
        {t('estimate.restsOn', {
          measured: measuredTags,
          count: tags,
          sources: new Intl.ListFormat(i18n.language, { style: i18n.language === 'en' ? 'long' : 'narrow' }).format(
            sources,
          ),
        })}
      </p>
    </>
  );
}
