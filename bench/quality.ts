import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { percent } from '../src/main/cli/text';
import { SPLITS } from '../src/shared/articles';
import type { Metrics, ModelSummary } from '../src/shared/models';
import { startTable } from './table';

const CLI = join(import.meta.dirname, '..', 'main', 'cli.js');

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
    const library = mkdtempSync(join(tmpdir(), 'tagwire-bench-'));
    const tagwire = (...args: string[]): unknown =>
      JSON.parse(
        execFileSync(process.execPath, [CLI, ...args, '--library', library, '--json'], {
          encoding: 'utf8',
          stdio: ['ignore', 'pipe', 'inherit'],
        }),
      );
    try {
      for (const split of SPLITS) {
        const file = join(data, corpus, `${split}.jsonl.gz`);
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
