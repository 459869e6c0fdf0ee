import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { percent } from '../src/main/cli/text';
import { readModel, writeModel } from '../src/main/engine';
import type { Label } from '../src/main/ml/metrics/measure';
import { openService } from '../src/main/service';
import { STARTER_DESCRIPTIONS } from '../src/main/service/models/starter-descriptions';
import type { Api } from '../src/shared/contract';
import { metricsSchema } from '../src/shared/models';
import { readCorpus, splitsOf, writeArticles } from './corpus';
import { PROGRAM_FOLDER, ROOT } from './product';
import { scratchFolder } from './scratch';
import { startTable } from './table';

const TWEETS = 'twitter_fin_topic';
/** These catch news that is not about markets, so their articles are kept as examples of no tag. */
const CATCH_ALLS = ['General News / Opinion', 'Company / Product News', 'Politics'];

async function importTweets(api: Api, data: string): Promise<void> {
  const offTopic = readFileSync(join(ROOT, 'bench', 'off-topic.txt'), 'utf8')
    .trim()
    .split('\n')
    .map((body) => ({ body, labels: [] }));
  for (const split of splitsOf(data, TWEETS)) {
    const articles = readCorpus(data, TWEETS, split).map(({ body, labels }) => ({
      body: body.replaceAll(/https?:\S+/g, ''),
      labels: labels.filter((name) => !CATCH_ALLS.includes(name)),
    }));
    await api.importFiles({ files: [writeArticles([...articles, ...(split === 'train' ? offTopic : [])])], split });
  }
}

/** The open Chinese data has an event in every sentence, and a model of it finds one in half of a real wire. */
async function nameEvents(api: Api): Promise<void> {
  const topics = Object.entries(STARTER_DESCRIPTIONS).filter(([name]) => /\p{Script=Han}/u.test(name));
  await api.addTags({ tags: topics.map(([name, description]) => ({ name, description })) });
}

/** A starter meets news unlike any that it has seen, so it suggests nothing below a high chance. */
const STARTERS = { en: { teach: importTweets, leastChance: 0.5 }, zh: { teach: nameEvents, leastChance: 0.75 } };

function fromChance(label: Label, chance: number): Label {
  const [{ slope, offset }, least] = [label.calibration!, Math.log(chance / (1 - chance))];
  return offset >= least
    ? label
    : { ...label, cut: label.cut + (least - offset) / slope, calibration: { slope, offset: least } };
}

export async function buildStarters({
  data,
  language: languages,
}: {
  data: string;
  language: (keyof typeof STARTERS)[];
}) {
  const printRow = startTable(['Model', 'Tags', 'Micro-F1', 'Macro-F1', 'MB']);
  for (const language of languages) {
    const service = openService({ folder: scratchFolder(), programFolder: PROGRAM_FOLDER });
    const [{ api }, { teach, leastChance }] = [service, STARTERS[language]];
    await teach(api, data);
    await api.train({ settings: { budget: 'quick' } });

    const { file } = await api.exportModel({ file: join(ROOT, 'resources', 'models', `starter-${language}.tagwire`) });
    const { manifest, ...parameters } = readModel(file);
    const labels = manifest.labels.map((label) => fromChance(label, leastChance));
    writeModel(file, { ...parameters, manifest: { ...manifest, labels } });
    const metrics = await api.evaluate({ model: file });
    writeModel(file, { ...parameters, manifest: { ...manifest, labels, metrics: metricsSchema.parse(metrics) } });
    printRow([
      `starter-${language}`,
      labels.length,
      percent(metrics.microF1),
      percent(metrics.macroF1),
      (statSync(file).size / 1e6).toFixed(1),
    ]);
    await service.close();
  }
}
