import { useTranslation } from 'react-i18next';
import type { TagEstimate } from '../../shared/quality';
import { wholePoints } from './whole-points';

export const FIGURES = ['recall', 'precision', 'f1'] as const;

export const Interval = ({ ends }: { ends: [number, number] | null }) => (
  <small className="interval">{ends?.map(wholePoints).join('–')}</small>
);

/** For a tag that has a verdict. */
export function TagFigures({ tag }: { tag: TagEstimate }) {
  const { t } = useTranslation();
  const inTen = (share: number | null) => ({ count: Math.round(10 * (share ?? 0)) });
  const hints = {
    recall: t('quality.findsInTen', inTen(tag.recall)),
    precision: t('quality.rightInTen', inTen(tag.precision)),
    f1: t('quality.learnedFrom', { count: tag.trainCount }),
  };
  return (
    <dl className="figures">
      {FIGURES.map((name) => (
        <div key={name}>
          <dt>{t(`quality.columns.${name}`)}</dt>
          <dd className="figure">
            {wholePoints(tag[name])} <Interval ends={tag[`${name}Interval`]} />
          </dd>
          <dd className="hint">{hints[name]}</dd>
        </div>
      ))}
    </dl>
  );
}
