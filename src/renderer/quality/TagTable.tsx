import { TrendingDown } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { VERDICT_WORDS, isDrifting, isTold, type Acceptance, type TagEstimate } from '../../shared/quality';
import { useNavigation } from '../app/navigation';
import { count } from '../common/format';
import { SortedTable, type Column } from '../common/SortedTable';
import { FIGURES, Interval } from './TagFigures';
import { VerdictBadge } from './VerdictBadge';
import { wholePoints } from './whole-points';

interface Props {
  tags: TagEstimate[];
  acceptance: Acceptance[];
  onCheck: (tag: string) => void;
}

export function TagTable({ tags, acceptance, onCheck }: Props) {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const answers = new Map(acceptance.map((own) => [own.name, own]));
  const verdicts = Object.keys(VERDICT_WORDS.en);

  function answerFor({ name, verdict, checkable }: TagEstimate) {
    if (isTold(verdict) || verdict === 'rejected') return <VerdictBadge verdict={verdict} />;
    return checkable > 0 ? (
      <button className="link way-out" onClick={() => onCheck(name)}>
        {t('spotCheck.start', { count: checkable })}
      </button>
    ) : (
      <button className="link way-out quiet" onClick={() => go({ view: 'review', tag: name })}>
        {t('quality.needsExamples')}
      </button>
    );
  }

  const columns: Column<TagEstimate>[] = [
    {
      name: t('tags.tag'),
      text: true,
      value: ({ name }) => name,
      cell: ({ name }) => (
        <button className="link" onClick={() => go({ tag: name })}>
          {name}
        </button>
      ),
    },
    {
      name: t('quality.columns.trust'),
      text: true,
      value: ({ verdict }) => verdicts.indexOf(verdict),
      cell: answerFor,
    },
    ...(['trainCount', 'support'] as const).map((name): Column<TagEstimate> => ({
      name: t(`quality.columns.${name}`),
      value: (tag) => tag[name],
      cell: (tag) => count(tag[name]),
    })),
    ...FIGURES.map((name): Column<TagEstimate> => ({
      name: t(`quality.columns.${name}`),
      value: (tag) => (isTold(tag.verdict) ? tag[name] : null),
      cell: (tag) => (
        <>
          {wholePoints(isTold(tag.verdict) ? tag[name] : null)}{' '}
          <Interval ends={isTold(tag.verdict) ? tag[`${name}Interval`] : null} />
        </>
      ),
    })),
  ];
  if (answers.size > 0) {
    columns.push({
      name: t('quality.columns.accepted'),
      value: ({ name }) => (answers.has(name) ? answers.get(name)!.accepted / answers.get(name)!.answered : null),
      cell(tag) {
        const own = answers.get(tag.name);
        return (
          own && (
            <>
              {isDrifting(tag, own) && (
                <TrendingDown className="error" size={14} role="img" aria-label={t('quality.drifting')} />
              )}{' '}
              {own.accepted} / {own.answered}
            </>
          )
        );
      },
    });
  }
  return <SortedTable caption={t('quality.intervals')} rows={tags} columns={columns} first={2} />;
}
