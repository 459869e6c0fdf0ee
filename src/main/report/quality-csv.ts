import { isTold, type Comparison, type Difference, type Quality } from '../../shared/quality';
import { csvHeader, csvLines } from './csv';

const rounded = (figure: number | null | undefined) => (figure == null ? null : Number(figure.toFixed(4)));
const withInterval = (figure?: number | null, interval?: [number, number] | null) =>
  [figure, ...(interval ?? [null, null])].map(rounded);
const intervalNames = (name: string) => [name, `${name}_low`, `${name}_high`];

export const qualityCsv = ({ evaluation, baseline, acceptance }: Quality) =>
  csvHeader([
    'tag',
    'train',
    'test',
    'tail',
    ...['precision', 'recall', 'f1'].flatMap(intervalNames),
    'verdict',
    'linear_f1',
    'answered',
    'accepted',
    'measured_examples',
    ...intervalNames('estimated_f1'),
  ]) +
  csvLines(
    evaluation.tagEstimates.map((estimate) => {
      const named = ({ name }: { name: string }) => name === estimate.name;
      const label = evaluation.labels.find(named);
      const answers = acceptance.find(named);
      return [
        estimate.name,
        estimate.trainCount,
        label?.support ?? 0,
        estimate.trainCount < evaluation.tailBelow ? 'yes' : 'no',
        ...(['precision', 'recall', 'f1'] as const).flatMap((name) =>
          withInterval(label?.[name], label?.[`${name}Interval`]),
        ),
        estimate.verdict,
        rounded(baseline?.labels.find(named)?.f1),
        answers?.answered ?? 0,
        answers?.accepted ?? 0,
        estimate.support,
        ...(isTold(estimate.verdict) ? withInterval(estimate.f1, estimate.f1Interval) : withInterval()),
      ];
    }),
  );

const differenceCells = ({ first, second, interval }: Difference) => [
  rounded(first),
  rounded(second),
  ...withInterval(first === null || second === null ? null : first - second, interval),
];

export const comparisonCsv = (comparison: Comparison) =>
  csvHeader(['tag', 'test', 'first_f1', 'second_f1', ...intervalNames('difference')]) +
  csvLines([
    ...(['microF1', 'macroF1', 'tailMacroF1'] as const).map((name) => [
      `(${name})`,
      comparison.articles,
      ...differenceCells(comparison[name]),
    ]),
    ...comparison.labels.map((label) => [label.name, label.support, ...differenceCells(label)]),
  ]);
