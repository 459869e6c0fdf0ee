import { existsSync } from 'node:fs';
import { chunks } from '../../shared/chunks';
import type { Prediction, TagResult } from '../../shared/contract';
import { Problem } from '../../shared/problem';
import { withFile } from '../ingest';
import { getArticles } from '../library/articles';
import type { Library } from '../library/library';
import { hasModel, modelFile } from '../library/models';
import { getSetting, timeZoneOf } from '../library/settings';
import { articlesToTag, replaceSuggestions } from '../library/suggestions';
import type { Context } from './context';
import type { JobControl } from './jobs';

const BATCH = 500;

export interface ModelLocation {
  id: string;
  file: string;
}

/** Takes a model's id, a model file, or nothing for the active model. */
export function locateModel(library: Library, given?: string): ModelLocation {
  const id = given ?? getSetting(library, 'activeModel');
  if (id === undefined) throw new Problem('noModel');
  if (hasModel(library, id)) return { id, file: modelFile(library, id) };
  if (existsSync(id)) return { id, file: id };
  throw new Problem('unknownModel', { model: id });
}

/** Replaces the suggestions across the library, or on `only` those articles. */
export function suggestTags(
  context: Context,
  { id, file }: ModelLocation,
  { signal, report }: JobControl,
  only?: number[],
): Promise<TagResult> {
  const { library, engine } = context;
  report({ phase: 'tagging' });
  return engine.withModel(file, async ({ labels, tag }) => {
    const wanted = only && new Set(only);
    const keys = articlesToTag(library, labels).filter((key) => wanted?.has(key) ?? true);
    let tagged = 0;
    for (const [index, batch] of chunks(keys, BATCH).entries()) {
      signal.throwIfAborted();
      const articles = getArticles(library, batch);
      const results = await tag(articles.map(({ title, body }) => ({ title, body })));
      const suggestions = results.map(({ scores, suggested }, i) => ({
        key: articles[i]!.key,
        suggested: suggested.map((label) => ({ name: labels[label]!, confidence: scores[label]! })),
      }));
      tagged += replaceSuggestions(library, id, suggestions);
      report({ phase: 'tagging', fraction: (index * BATCH + batch.length) / keys.length });
    }
    return { model: id, articles: keys.length, tagged };
  });
}

/** Tags a file's articles and stores nothing. */
export function predict(
  { library, engine, readerEntry }: Context,
  file: string,
  model?: string,
): Promise<Prediction[]> {
  const location = locateModel(library, model);
  return withFile(
    { entry: readerEntry, file, zone: timeZoneOf(library), textOnly: true },
    async ({ skipped: [fault], batches }) => {
      // Leaving a row out would shift every later answer against its article.
      if (fault) throw new Problem('badRowInPrediction', { where: fault.where, cause: fault.reason });
      return engine.withModel(location.file, async ({ labels, tag }) => {
        const predictions: Prediction[] = [];
        for await (const articles of batches) {
          (await tag(articles)).forEach(({ scores, suggested }, i) =>
            predictions.push({
              id: articles[i]!.id,
              labels: suggested.map((label) => labels[label]!),
              scores: Object.fromEntries(labels.map((name, label) => [name, Number(scores[label]!.toPrecision(6))])),
            }),
          );
        }
        return predictions;
      });
    },
  );
}
