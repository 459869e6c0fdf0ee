import { existsSync, rmSync } from 'node:fs';
import { percent } from '../src/main/cli/text';
import { SPLITS } from '../src/shared/articles';
import type { Metrics, ModelSummary } from '../src/shared/models';
import { corpusFile } from './corpus';
import { runTagwire } from './product';
import { scratchFolder } from './scratch';
import { startTable } from './table';

/** Does what a user would, with default settings, in a new library for each corpus. */
export function benchQuality({
  data,
  corpus: corpora,
  model: kinds,
  seed,
}: Record<'corpus' | 'model', string[]> & Record<'data' | 'seed', string>): void {
  const printRow = startTable([
    'Corpus',
    'Model',
    'Backend',
    'Micro-F1',
    'Macro-F1',
    'Tail F1',
    'Epochs',
    'Seconds',
    'Peak MB',
  ]);
  for (const corpus of corpora) {
    const library = scratchFolder();
    const tagwire = (...args: string[]) => runTagwire(library, args).result;
    try {
      for (const split of SPLITS) {
        const file = corpusFile(data, corpus, split);
        if (split !== 'valid' || existsSync(file)) tagwire('import', file, '--split', split);
      }
      for (const kind of kinds) {
        const { backend, history, seconds, peakMegabytes } = tagwire(
          'train',
          '--model',
          kind,
          '--seed',
          seed,
        ) as ModelSummary;
        const { microF1, macroF1, tailMacroF1 } = tagwire('evaluate') as Metrics;
        printRow([
          corpus,
          kind,
          backend,
          ...[microF1, macroF1, tailMacroF1].map(percent),
          history.length || '–',
          Math.round(seconds),
          peakMegabytes,
        ]);
      }
    } finally {
      rmSync(library, { recursive: true, force: true });
    }
  }
}
