import { verdictOf, type Comparison, type Difference, type Quality } from '../../shared/quality';
import { csvHeader, csvLines } from './csv';

const rounded = (figure: number | null | undefined) => (figure == null ? null : Number(figure.toFixed(4)));
const withInterval = (figure: number | null, interval: [number, number] | null) =>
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
  ]) +
  csvLines(
    evaluation.labels.map((label) => {
      const named = ({ name }: { name: string }) => name === label.name;
      const answers = acceptance.find(named);
      return [
        label.name,
        label.trainCount,
        label.support,
        label.trainCount < evaluation.tailBelow ? 'yes' : 'no',
        ...withInterval(label.precision, label.precisionInterval),
        ...withInterval(label.recall, label.recallInterval),
        ...withInterval(label.f1, label.f1Interval),
        verdictOf(label),
        rounded(baseline?.labels.find(named)?.f1),
        answers?.answered ?? 0,
        answers?.accepted ?? 0,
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
