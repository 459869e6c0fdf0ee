import type { Article } from '../../shared/articles';
import { formatMessage } from '../../shared/messages';
import type { Diagnosis, Metrics } from '../../shared/models';

/** Text from a file must not reach a terminal as its control codes. */
export const printable = (text: string) => text.replaceAll(/(?![\n\t])\p{Cc}/gu, ' ');

export const percent = (fraction: number | null) => (fraction === null ? '–' : (100 * fraction).toFixed(1));

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const headlineFigures = ({ articles, microF1, macroF1, tailMacroF1 }: Metrics) =>
  articles === 0
    ? 'Not measured: the library has no test articles.'
    : `F1 on ${counted(articles, 'test article')}: ${percent(microF1)} micro, ${percent(macroF1)} macro, ${percent(tailMacroF1)} tail.`;

export function metricsTable(metrics: Metrics): string {
  // Names come last, so that wide characters cannot push the columns out of line.
  const line = (cells: (string | number)[], name: string) =>
    `${cells.map((cell) => String(cell).padStart(9)).join(' ')}  ${name}`;
  const rows = metrics.labels
    .toSorted((a, b) => b.trainCount - a.trainCount)
    .map(({ name, trainCount, support, precision, recall, f1 }) =>
      line([trainCount, support, ...[precision, recall, f1].map(percent)], name),
    );
  return [line(['train', 'test', 'precision', 'recall', 'F1'], 'tag'), ...rows, '', headlineFigures(metrics)].join(
    '\n',
  );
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
