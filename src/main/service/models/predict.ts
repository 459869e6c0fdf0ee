import type { Prediction } from '../../../shared/models';
import { Problem } from '../../../shared/problem';
import type { Context } from '../runtime/context';
import { batchesOf, readOptions } from '../runtime/reader';
import { openModel } from './open-model';
import { rankTags } from './ranking';
import type { TagMapping } from './tag-mapping';

/** The confidence, kept on the side of 0.5 that says whether the tag is suggested. */
function scoreOf(mapping: TagMapping, tag: number, margin: number): number {
  const confidence = Number(mapping.confidence(tag, margin).toPrecision(6));
  return margin >= 0 ? Math.max(0.5, confidence) : Math.min(0.499999, confidence);
}

/** Tags a file's articles and stores nothing. */
export async function predict(context: Context, file: string, model?: string): Promise<Prediction[]> {
  const { mapping, score } = await openModel(context, model);
  const seen = mapping();
  const { names, margins } = seen;
  return context.readers.use(undefined, async (reader) => {
    await reader.open(file, { ...readOptions(context.library, {}), textOnly: true });
    const predictions: Prediction[] = [];
    for await (const {
      articles,
      skipped: [fault],
    } of batchesOf(reader)) {
      // Leaving a row out would shift every later answer against its article.
      if (fault) throw new Problem('badRowInPrediction', { where: fault.where, cause: fault.reason });
      (await score(articles)).map(margins).forEach((own, i) =>
        predictions.push({
          id: articles[i]!.id,
          labels: rankTags(seen, own).suggested.map(({ name }) => name),
          scores: Object.fromEntries(names.map((name, tag) => [name, scoreOf(seen, tag, own[tag]!)])),
        }),
      );
    }
    if (predictions.length === 0) throw new Problem('fileHasNoArticles', { file });
    return predictions;
  });
}
