import type { Article } from '../../shared/articles';
import { headlineOf } from '../../shared/headline';
import { formatMessage } from '../../shared/messages';
import type { Diagnosis, Metrics } from '../../shared/models';
import {
  ENOUGH_ARTICLES,
  RANKS,
  VERDICT_WORDS,
  isTold,
  type Comparison,
  type Difference,
  type Estimate,
  type Evaluation,
} from '../../shared/quality';

/** Text from a file must not reach a terminal as its control codes. */
export const printable = (text: string) => text.replaceAll(/(?![\n\t])\p{Cc}/gu, ' ');

export const percent = (fraction?: number | null) => (typeof fraction !== 'number' ? '–' : (100 * fraction).toFixed(1));

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

const headlineFigures = ({ articles, microF1, macroF1, tailMacroF1, accuracy }: Metrics) =>
  `F1 on ${counted(articles, 'test article')}: ${percent(microF1)} micro, ${percent(macroF1)} macro, ${percent(tailMacroF1)} tail.${typeof accuracy === 'number' ? ` Accuracy ${percent(accuracy)}.` : ''}`;

export function estimateLine({ microF1, macroF1, low, high, measuredTags, tags }: Estimate): string {
  const basis = `${measuredTags} of your ${counted(tags, 'tag')}`;
  return macroF1 === null
    ? `There is too little to tell how it will do on new articles: ${basis} can be measured. Review more articles.`
    : `Expected F1 on new articles: ${percent(microF1)} micro, ${percent(macroF1)} macro (95% interval ${percent(low)} to ${percent(high)}). This rests on ${basis}.`;
}

// Names come last, so that wide characters cannot push the columns out of line.
const line = (cells: (string | number)[], name: string) =>
  `${cells.map((cell) => String(cell).padStart(9)).join(' ')}  ${name}`;

function testSplitLines(metrics: Evaluation): string[] {
  const { oneError, coverage, rankingLoss, accuracy } = metrics;
  const average = (name: 'micro' | 'macro' | 'example', label: string) =>
    line(
      ['', '', ...(['Precision', 'Recall', 'F1'] as const).map((figure) => percent(metrics[`${name}${figure}`]))],
      label,
    );
  return [
    line(['', '', 'precision', 'recall', 'F1'], 'on the test split alone'),
    average('micro', 'micro'),
    average('macro', 'macro'),
    average('example', 'per article'),
    '',
    RANKS.map((k) => `P@${k} ${percent(metrics.precisionAt[k])}, nDCG@${k} ${percent(metrics.ndcgAt[k])}`).join(', '),
    `One-error ${percent(oneError)}, ranking loss ${percent(rankingLoss)}, coverage ${coverage?.toFixed(2) ?? '–'}${accuracy === null ? '' : `, accuracy ${percent(accuracy)}`}`,
    headlineFigures(metrics),
    '',
  ];
}

export function metricsTable(evaluation: Evaluation): string {
  const { stories, estimate, tagEstimates, correctedTestArticles: corrected } = evaluation;
  const rows = tagEstimates
    .toSorted((a, b) => b.trainCount - a.trainCount)
    .map(({ name, trainCount, support, precision, recall, f1, verdict }) =>
      line(
        [trainCount, support, ...[precision, recall, f1].map((figure) => percent(isTold(verdict) ? figure : null))],
        `${VERDICT_WORDS.en[verdict].padEnd(24)}  ${name}`,
      ),
    );
  return [
    line(['train', 'measured', 'precision', 'recall', 'F1'], `${'verdict'.padEnd(24)}  tag`),
    ...rows,
    '',
    ...(stories.test >= ENOUGH_ARTICLES ? testSplitLines(evaluation) : []),
    ...(corrected > 0
      ? [`${counted(corrected, 'article')} changed after a model’s mistakes were seen, which may flatter it.`]
      : []),
    estimateLine(estimate),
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
  return [published?.slice(0, 10) ?? ' '.repeat(10), headlineOf({ title, body }).replaceAll(/\s+/g, ' '), ...tags].join(
    '  ',
  );
}

export const diagnosisText = ({ backend, device, gpu, timings, unavailable }: Diagnosis) =>
  [
    `Backend: ${backend}, on ${device} (${gpu ? 'GPU' : 'CPU'})`,
    ...unavailable.map((other) => `Not ${other.backend}: ${formatMessage(other.reason)}`),
    '',
    'Articles a second, in training a small network:',
    ...timings.map(
      (timing) =>
        `  ${timing.backend.padEnd(6)} ${String(timing.articlesPerSecond).padStart(7)}  ${timing.device}, timed on ${timing.timedAt.slice(0, 10)}`,
    ),
    ...(timings.some(({ busy }) => busy) ? ['The computer was busy, so they will be timed again later.'] : []),
  ].join('\n');
