import type { contract } from '../../shared/contract';
import type { HandlersOf } from '../../shared/serve';
import { countArticles, getArticles, markRead } from '../library/articles';
import { testData } from '../library/dataset';
import { decide, review } from '../library/decisions';
import { hasModel, listModels } from '../library/models';
import { hasSample, learnsFromSample, removeSample } from '../library/sample';
import { search } from '../library/search';
import { getSetting, setSetting, timeZoneOf } from '../library/settings';
import { countTags } from '../library/tags';
import { Problem } from '../../shared/problem';
import type { Context } from './context';
import { exportArticles } from './exporting';
import { importFiles, importSample } from './importing';
import { locateModel, predict, suggestTags } from './tagging';
import { checkedZone } from './time-zone';
import { train } from './training';

export function handlers(context: Context): HandlersOf<typeof contract> {
  const { library, engine, jobs } = context;

  /** Announces a change even after a failure, which may have come part of the way. */
  const changing =
    <Input, Result>(handler: (input: Input) => Result) =>
    async (input: Input): Promise<Awaited<Result>> => {
      try {
        return await handler(input);
      } finally {
        context.changed();
      }
    };

  const tagWith = (model?: string) =>
    jobs.run({ kind: 'tag', phase: 'tagging' }, (control) =>
      suggestTags(context, locateModel(library, model), control),
    );

  return {
    overview: () => ({
      folder: library.folder,
      timeZone: timeZoneOf(library),
      ...countArticles(library),
      hasSample: hasSample(library),
      learnsFromSample: learnsFromSample(library),
      activeModel: getSetting(library, 'activeModel') ?? null,
    }),
    setTimeZone: changing(({ zone }) => setSetting(library, 'timeZone', checkedZone(zone))),

    tags: () => countTags(library),
    search: ({ query, limit }) => search(library, query, limit),
    articles: ({ keys }) => getArticles(library, keys),
    decide: changing(({ article, tag, verdict }) => decide(library, article, tag, verdict)),
    review: changing(({ article, reviewed, confirm }) => review(library, article, reviewed, confirm)),
    markRead: changing(({ article }) => markRead(library, article)),

    importFiles: changing((options) => importFiles(context, options)),
    importSample: changing(({ language }) => importSample(context, language)),
    removeSample: changing(() => removeSample(library)),
    exportArticles: ({ query, file }) => exportArticles(context, query, file),

    modelKinds: () => engine.describeKinds(),
    models: () => listModels(library),
    train: changing((options) => train(context, options)),
    activateModel: changing(async ({ model }) => {
      if (!hasModel(library, model)) throw new Problem('unknownModel', { model });
      // Only a model that has shown it can tag becomes the active one.
      const result = await tagWith(model);
      setSetting(library, 'activeModel', model);
      return result;
    }),
    evaluate({ model, tailBelow }) {
      const { id, file } = locateModel(library, model);
      return engine.withModel(file, async ({ labels, evaluate }) => ({
        model: id,
        ...(await evaluate(testData(library, labels), tailBelow)),
      }));
    },
    tag: changing(({ model }) => tagWith(model)),
    predict: ({ file, model }) => predict(context, file, model),
    doctor: () => engine.diagnose(),

    jobs: () => jobs.list(),
    cancel: ({ kind }) => jobs.cancel(kind),
  };
}
