import { TrendingDown } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { LabelMetrics } from '../../shared/models';
import { VERDICT_WORDS, verdictOf, type Acceptance, type Quality } from '../../shared/quality';
import { useNavigation } from '../app/navigation';
import { count, points } from '../common/format';
import { SortedTable, type Column } from '../common/SortedTable';
import { VerdictBadge } from './VerdictBadge';

const DRIFT = { leastAnswers: 8, fall: 0.2 };

/** Whether the latest suggestions were accepted far less often than the test articles promised. */
export const isDrifting = ({ precision }: LabelMetrics, answers?: Acceptance) =>
  answers !== undefined &&
  answers.lately.answered >= DRIFT.leastAnswers &&
  answers.lately.accepted / answers.lately.answered < (precision ?? 0) - DRIFT.fall;

export const Interval = ({ ends }: { ends: [number, number] | null }) => (
  <small className="interval">{ends?.map((end) => Math.round(100 * end)).join('–')}</small>
);

export function TagTable({ labels, quality: { baseline, acceptance } }: { labels: LabelMetrics[]; quality: Quality }) {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const answers = new Map(acceptance.map((own) => [own.name, own]));
  const linear = new Map(baseline?.labels.map(({ name, f1 }) => [name, f1]));
  const verdicts = Object.keys(VERDICT_WORDS.en);

  const columns: Column<LabelMetrics>[] = [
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
      name: t('quality.columns.verdict'),
      text: true,
      value: (label) => verdicts.indexOf(verdictOf(label)),
      cell: (label) => <VerdictBadge label={label} />,
    },
    ...(['trainCount', 'support'] as const).map((name): Column<LabelMetrics> => ({
      name: t(`quality.columns.${name}`),
      value: (label) => label[name],
      cell: (label) => count(label[name]),
    })),
    ...(['recall', 'precision', 'f1'] as const).map((name): Column<LabelMetrics> => ({
      name: t(`quality.columns.${name}`),
      value: (label) => label[name],
      cell: (label) => (
        <>
          {points(label[name])} <Interval ends={label[`${name}Interval`]} />
        </>
      ),
    })),
  ];
  if (baseline)
    columns.push({
      name: t('quality.columns.linear'),
      value: ({ name }) => linear.get(name) ?? null,
      cell: ({ name }) => points(linear.get(name) ?? null),
    });
  if (answers.size > 0) {
    columns.push({
      name: t('quality.columns.accepted'),
      value: ({ name }) => (answers.has(name) ? answers.get(name)!.accepted / answers.get(name)!.answered : null),
      cell(label) {
        const own = answers.get(label.name);
        return (
          own && (
            <>
              {isDrifting(label, own) && (
                <TrendingDown className="error" size={14} role="img" aria-label={t('quality.drifting')} />
              )}{' '}
              {own.accepted} / {own.answered}
            </>
          )
        );
      },
    });
  }
  return <SortedTable caption={t('quality.intervals')} rows={labels} columns={columns} first={2} />;
}
