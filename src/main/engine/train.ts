import type { Dataset } from '../../shared/examples';
import type { Message } from '../../shared/messages';
import type { Settings } from '../../shared/models';
import { Problem } from '../../shared/problem';
import { readDataset } from '../ml/dataset-file';
import { textMark } from '../ml/metrics/learned-texts';
import { openTokenCache } from '../ml/text/token-cache';
import { marksOf, readBase, type Base, type BaseRequest } from './base';
import { conclude, type Concluded, type ModelFiles } from './conclude';
import { fitKind, type Fitting } from './fit-kind';
import type { Caches } from './kinds/kind';
import { BASELINE_KIND, learnsFromNames, resolveSettings } from './kinds/registry';
import type { Manifest } from './model-file';
import { placedOf } from './ranker/own-pass';

export interface TrainRequest {
  kind: string;
  /** Only those that the user chose. */
  settings: Settings;
  seed: number;
  articlesFile: string;
  files: ModelFiles & Record<'checkpoint' | 'tokenCache', string>;
  caches?: Caches;
  encoderFolder?: string;
  baselineFiles?: ModelFiles;
  /** Where to write the quick model that `auto` makes on its way, if that is wanted. */
  quickFiles?: ModelFiles;
  /** The model to fine-tune. */
  parent?: BaseRequest;
}

export interface Trained extends Concluded {
  notes: Message[];
  /** Whether the baseline's files were written on the way. */
  hasBaseline: boolean;
  peakMegabytes: number;
}

function datasetOf(dataset: Dataset, base?: Base): Dataset {
  // A colleague's model may have learned from this library's test articles.
  const seen = new Set(base?.isBrought ? base.model.arrays.learnedTexts?.values : []);
  const test = seen.size > 0 ? dataset.test.filter((example) => !seen.has(textMark(example))) : dataset.test;
  return { ...dataset, test };
}

export async function train(
  request: TrainRequest,
  report: Fitting['report'],
  onQuickModel?: (manifest: Manifest) => Promise<void>,
): Promise<Trained> {
  const { kind, seed, files, baselineFiles, quickFiles, caches, encoderFolder } = request;
  const settings = await resolveSettings(kind, request.settings);

  await report({ phase: 'preparing' });
  const base = request.parent && readBase(request.parent);
  const dataset = datasetOf(readDataset(request.articlesFile), base);
  const cache = openTokenCache(files.tokenCache, { keepsOthers: Boolean(base) });
  const tokensOf: Fitting['tokensOf'] = ({ title, body }) => cache.tokensOf({ title, body });
  const training = { seed, dataset, tokensOf, marks: marksOf(dataset, base), parent: request.parent?.id };

  let hasBaseline = false;
  const fitting: Fitting = {
    kind,
    settings,
    seed,
    dataset,
    tokensOf,
    caches,
    encoderFolder,
    checkpointFile: files.checkpoint,
    report: (progress) => (cache.saveIfGrown(), report(progress)),
    onBaseline:
      baselineFiles &&
      (async (baseline, own) => {
        await conclude(training, baseline, { kind: BASELINE_KIND, settings: own, files: baselineFiles });
        hasBaseline = true;
      }),
    onQuickModel:
      quickFiles &&
      (async (quick) => {
        const { manifest } = await conclude(training, quick, {
          kind,
          settings: { ...settings, budget: 'quick' },
          files: quickFiles,
        });
        await onQuickModel?.(manifest);
      }),
  };
  const { pass, places } = placedOf(dataset, base);
  const fitted = learnsFromNames(kind, settings)
    ? await (await import('./ranker/fit-joined')).fitJoined(fitting, base)
    : await fitKind({ ...fitting, parent: pass && { pass, places } });
  if (!fitted) throw new Problem('nothingNew');

  const concluded = await conclude(training, fitted, { kind, settings, files });
  cache.save();
  return {
    ...concluded,
    notes: fitted.notes,
    hasBaseline,
    peakMegabytes: Math.round(process.resourceUsage().maxRSS / 1024),
  };
}
