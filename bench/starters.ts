import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { percent } from '../src/main/cli/text';
import { readModel, writeModel } from '../src/main/engine';
import type { Label } from '../src/main/ml/metrics/measure';
import { openService } from '../src/main/service';
import { SPLITS } from '../src/shared/articles';
import { metricsSchema } from '../src/shared/models';
import { corpusFile, readCorpus } from './corpus';
import { PROGRAM_FOLDER, ROOT } from './product';
import { scratchFolder } from './scratch';
import { startTable } from './table';

const FOLDER = join(ROOT, 'resources', 'models');
const CORPORA = { en: 'twitter_fin_topic', zh: 'fewfc' };
/** These catch news that is not about markets, so their articles are kept as examples of no tag. */
const CATCH_ALLS = ['General News / Opinion', 'Company / Product News', 'Politics'];

const offTopic = (language: string) =>
  readFileSync(join(ROOT, 'bench', 'off-topic', `${language}.txt`), 'utf8')
    .trim()
    .split('\n')
    .map((body) => ({ body, labels: [] }));

/** A starter meets news unlike any that it learned from, so it suggests nothing below an even chance. */
function atEvenChance(label: Label): Label {
  const { slope, offset } = label.calibration!;
  return offset >= 0 ? label : { ...label, cut: label.cut - offset / slope, calibration: { slope, offset: 0 } };
}

export async function buildStarters({ data }: { data: string }): Promise<void> {
  const printRow = startTable(['Model', 'Tags', 'Micro-F1', 'Macro-F1', 'MB']);
  for (const [language, corpus] of Object.entries(CORPORA)) {
    const folder = scratchFolder();
    const service = openService({ folder, programFolder: PROGRAM_FOLDER });
    const { api } = service;
    for (const split of SPLITS.filter((name) => existsSync(corpusFile(data, corpus, name)))) {
      const articles = readCorpus(data, corpus, split).map(({ body, labels }) => ({
        body: body.replaceAll(/https?:\S+/g, ''),
        labels: labels.filter((name) => !CATCH_ALLS.includes(name)),
      }));
      const file = join(folder, `${split}.jsonl`);
      writeFileSync(
        file,
        [...articles, ...(split === 'train' ? offTopic(language) : [])]
          .map((article) => JSON.stringify(article))
          .join('\n'),
      );
      await api.importFiles({ files: [file], split });
    }
    await api.train({ settings: { budget: 'quick' } });
    const tags = await api.tags({});

    const { file } = await api.exportModel({ file: join(FOLDER, `starter-${language}.tagwire`) });
    const { manifest, ...parameters } = readModel(file);
    const labels = manifest.labels.map(atEvenChance);
    writeModel(file, { ...parameters, manifest: { ...manifest, labels } });
    const metrics = await api.evaluate({ model: file });
    writeModel(file, { ...parameters, manifest: { ...manifest, labels, metrics: metricsSchema.parse(metrics) } });
    const { microF1, macroF1 } = metrics;
    printRow([
      `starter-${language}`,
      tags.length,
      percent(microF1),
      percent(macroF1),
      (statSync(file).size / 1e6).toFixed(1),
    ]);
    await service.close();
  }
}
