import { join } from 'node:path';
import { percent } from '../src/main/cli/text';
import { readModel } from '../src/main/engine';
import { squashed } from '../src/main/ml/learn/squashed';
import { textKey, type TestScores } from '../src/main/ml/metrics/kept-scores';
import { readSnapshot } from '../src/main/ml/snapshot';
import type { ModelSummary } from '../src/shared/models';
import { seededRandom } from '../src/shared/random';
import { corpusFile, readCorpus, splitsOf, writeArticles, type CorpusArticle } from './corpus';
import { runTagwire } from './product';
import { scratchFolder } from './scratch';
import { startTable } from './table';

const BINS = 10;

const mean = (values: number[]) => values.reduce((a, b) => a + b, 0) / values.length;

/** Among the suggestions shown: how far their chances are from the share that is right, over ten bins. */
function calibrationError(scoresFile: string, test: CorpusArticle[]): number | null {
  const { labels, byText } = readSnapshot<TestScores>(scoresFile)!;
  const gaps = new Float64Array(BINS);
  let shown = 0;
  for (const { title, body, labels: truth } of test) {
    byText.get(textKey({ title, body }))?.forEach((logit, label) => {
      const { name, cut, calibration } = labels[label]!;
      if (!calibration || logit < cut) return;
      const chance = squashed(calibration.slope * (logit - cut) + calibration.offset);
      gaps[Math.min(BINS - 1, Math.floor(BINS * chance))]! += chance - Number(truth.includes(name));
      shown++;
    });
  }
  return shown > 0 ? gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / shown : null;
}

interface Options extends Record<'corpus' | 'model' | 'seed', string[]> {
  data: string;
  missing: number;
}

function libraryOf({ data, missing }: Options, corpus: string): string {
  const [library, random] = [scratchFolder(), seededRandom(1)];
  for (const split of splitsOf(data, corpus)) {
    const thinned = (article: CorpusArticle) => ({
      ...article,
      labels: article.labels.filter(() => random() >= missing),
    });
    const file =
      missing > 0 && split !== 'test'
        ? writeArticles(readCorpus(data, corpus, split).map(thinned))
        : corpusFile(data, corpus, split);
    runTagwire(library, ['import', file, '--split', split]);
  }
  return library;
}

/** Does what a user would, with default settings, in a new library for each corpus. */
export function benchQuality(options: Options): void {
  const columns = ['Corpus', 'Model', 'Backend', 'Micro / macro / tail F1', 'Macro-F1 by seed', 'As exported'];
  const printRow = startTable([...columns, 'Calibration error', 'Seconds', 'Peak MB']);
  for (const corpus of options.corpus) {
    const [library, test] = [libraryOf(options, corpus), readCorpus(options.data, corpus, 'test')];
    for (const kind of options.model) {
      const runs = options.seed.map((seed) => {
        const choice = kind === 'quick' ? ['--budget', kind] : ['--model', kind];
        const model = runTagwire(library, ['train', ...choice, '--seed', seed]).result as ModelSummary;
        const { shared = model } = readModel(join(library, 'models', `${model.id}.tagwire`)).manifest;
        const error = calibrationError(join(library, 'cache', `${model.id}.scores`), test);
        return { ...model, exported: shared.metrics, error };
      });
      const figures = (form: 'metrics' | 'exported') =>
        (['microF1', 'macroF1', 'tailMacroF1'] as const)
          .map((name) => percent(runs[0]![form][name] && mean(runs.map((run) => run[form][name]!))))
          .join(' / ');
      printRow([
        corpus,
        kind,
        runs[0]!.backend,
        figures('metrics'),
        runs.map(({ metrics }) => percent(metrics.macroF1)).join(', '),
        figures('exported'),
        runs[0]!.error === null ? '–' : mean(runs.map(({ error }) => error!)).toFixed(3),
        Math.round(mean(runs.map(({ seconds }) => seconds))),
        Math.max(...runs.map(({ peakMegabytes }) => peakMegabytes)),
      ]);
    }
  }
}
