import { useTranslation } from 'react-i18next';
import { RECEPTIONS, isTold, receptionOf, type Acceptance, type TagEstimate } from '../../shared/quality';
import { Button } from '../common/Button';
import './headline.css';

const MOST_NAMED = 8;
const TONES = { accepted: 'good', mixed: 'warn', rejected: 'bad', untried: '' };

interface Props {
  tags: TagEstimate[];
  acceptance: Acceptance[];
  onCheck: (tag: string) => void;
}

/** Until there is a score: what the analyst's answers show, and the quickest way to one. */
export function SoFar({ tags, acceptance, onCheck }: Props) {
  const { t } = useTranslation();
  const answers = new Map(acceptance.map((own) => [own.name, own]));
  const busiest = tags.toSorted((a, b) => b.trainCount + b.openSuggestions - a.trainCount - a.openSuggestions);
  const groups = RECEPTIONS.map((reception) => ({
    reception,
    names: busiest.map(({ name }) => name).filter((name) => receptionOf(answers.get(name)) === reception),
  })).filter(({ names }) => names.length > 0);
  const hasAnswers = groups.some(({ reception }) => reception !== 'untried');
  const total = (kind: 'answered' | 'accepted') =>
    tags.reduce((sum, { name }) => sum + (answers.get(name)?.[kind] ?? 0), 0);
  const next = busiest.find(({ verdict, checkable }) => !isTold(verdict) && verdict !== 'rejected' && checkable > 0);

  return (
    <div className="untold">
      <b>
        {hasAnswers
          ? t('soFar.accepted', { accepted: total('accepted'), answered: total('answered') })
          : t('estimate.tooLittle')}
      </b>
      {hasAnswers && (
        <dl className="receptions">
          {groups.map(({ reception, names }) => (
            <div key={reception}>
              <dt className={`badge ${TONES[reception]}`}>{t(`soFar.${reception}Tags`)}</dt>
              <dd>
                {names.slice(0, MOST_NAMED).join(t('comma'))}
                {names.length > MOST_NAMED && (
                  <span className="hint"> · {t('filters.more', { count: names.length - MOST_NAMED })}</span>
                )}
              </dd>
            </div>
          ))}
        </dl>
      )}
      <p className="hint">
        {hasAnswers && t('soFar.noScore')}
        {t(next ? 'soFar.checkHint' : 'soFar.reviewHint')}
      </p>
      {next && <Button onPress={() => onCheck(next.name)}>{t('soFar.check', { tag: next.name })}</Button>}
    </div>
  );
}
