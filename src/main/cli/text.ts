import type { Article } from '../../shared/articles';
import { formatMessage } from '../../shared/messages';
import type { Diagnosis, Metrics } from '../../shared/models';
import { RANKS, type Comparison, type Difference, type Evaluation } from '../../shared/quality';

/** Text from a file must not reach a terminal as its control codes. */
export const printable = (text: string) => text.replaceAll(/(?![\n\t])\p{Cc}/gu, ' ');

export const percent = (fraction?: number | null) => (typeof fraction !== 'number' ? '–' : (100 * fraction).toFixed(1));

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const headlineFigures = ({ articles, microF1, macroF1, tailMacroF1, accuracy }: Metrics) =>
  articles === 0
    ? 'Not measured: the library has no test articles.'
    : `F1 on ${counted(articles, 'test article')}: ${percent(microF1)} micro, ${percent(macroF1)} macro, ${percent(tailMacroF1)} tail.${typeof accuracy === 'number' ? ` Accuracy ${percent(accuracy)}.` : ''}`;

// Names come last, so that wide characters cannot push the columns out of line.
const line = (cells: (string | number)[], name: string) =>
  `${cells.map((cell) => String(cell).padStart(9)).join(' ')}  ${name}`;

export function metricsTable(metrics: Evaluation): string {
  const rows = metrics.labels
    .toSorted((a, b) => b.trainCount - a.trainCount)
    .map(({ name, trainCount, support, precision, recall, f1 }) =>
      line([trainCount, support, ...[precision, recall, f1].map(percent)], name),
    );
  const { oneError, coverage, rankingLoss, accuracy, correctedTestArticles: corrected } = metrics;
  const average = (name: 'micro' | 'macro' | 'example', label: string) =>
    line(
      ['', '', ...(['Precision', 'Recall', 'F1'] as const).map((figure) => percent(metrics[`${name}${figure}`]))],
      label,
    );
  return [
    line(['train', 'test', 'precision', 'recall', 'F1'], 'tag'),
    ...rows,
    '',
    average('micro', 'micro'),
    average('macro', 'macro'),
    average('example', 'per article'),
    '',
    RANKS.map((k) => `P@${k} ${percent(metrics.precisionAt[k])}, nDCG@${k} ${percent(metrics.ndcgAt[k])}`).join(', '),
    `One-error ${percent(oneError)}, ranking loss ${percent(rankingLoss)}, coverage ${coverage?.toFixed(2) ?? '–'}${accuracy === null ? '' : `, accuracy ${percent(accuracy)}`}`,
    ...(corrected > 0
      ? [`${counted(corrected, 'test article')} changed after a model’s mistakes were seen, which may flatter it.`]
      : []),
    headlineFigures(metrics),
  ].join('\n');
}

export function comparisonTable({ articles, labels, microF1, macroF1, tailMacroF1 }: Comparison): string {
  const row = (name: string, support: number, { first, second, interval }: Difference) =>
    line([support, ...[first, second, ...(interval ?? [null, null])].map(percent)], name);
  return [
    line(['test', 'first', 'second', 'gain from', 'to'], 'tag (F1, and a 95% interval on the first’s gain)'),
    ...labels.map((label) => row(label.name, label.support, label)),
    '',
    ...Object.entries({ micro: microF1, macro: macroF1, tail: tailMacroF1 }).map(([name, difference]) =>
      row(name, articles, difference),
    ),
  ].join('\n');
}

export function articleLine({ published, title, body, confirmed, suggested }: Article): string {
  const tags = [...confirmed.map((name) => `[${name}]`), ...suggested.map(({ name }) => `[${name}?]`)];
  return [
    published?.slice(0, 10) ?? ' '.repeat(10),
    (title || body.slice(0, 80)).replaceAll(/\s+/g, ' '),
    ...tags,
  ].join('  ');
}

export const diagnosisText = ({ backend, device, gpu, unavailable }: Diagnosis) =>
  [
    `Backend: ${backend}, on ${device} (${gpu ? 'GPU' : 'CPU'})`,
    ...unavailable.map((faster) => `Not ${faster.backend}: ${formatMessage(faster.reason)}`),
  ].join('\n');
