import type { IncomingArticle } from '../../../shared/articles';
import type { Prediction } from '../../../shared/models';
import { Problem } from '../../../shared/problem';
import { hasModel } from '../../library/models/models';
import { tagsHeldBack } from '../../library/models/trial-articles';
import type { Context } from '../runtime/context';
import { batchesOf, readOptions } from '../runtime/reader';
import { openModel } from './open-model';
import { rankTags } from './ranking';
import { modelFor, starterFile } from './starters';
import type { TagMapping } from './tag-mapping';

/** The confidence, kept on the side of 0.5 that says whether the tag is suggested. */
function scoreOf(confidence: number, isSuggested: boolean): number {
  const rounded = Number(confidence.toPrecision(6));
  return isSuggested ? Math.max(0.5, rounded) : Math.min(0.499999, rounded);
}

function predictionOf(id: string, mapping: TagMapping, logits: Float32Array, heldBack: string[]): Prediction {
  const margins = mapping.margins(logits);
  const labels = rankTags(mapping, margins).suggested.flatMap(({ name }) => (heldBack.includes(name) ? [] : name));
  const scores = mapping.tags.map(({ name }, tag) => [
    name,
    scoreOf(mapping.confidence(tag, margins[tag]!), labels.includes(name)),
  ]);
  return { id, labels, scores: Object.fromEntries(scores) as Prediction['scores'] };
}

/** Tags a file's articles as the library would, and stores nothing. */
export async function predict(context: Context, file: string, given?: string): Promise<Prediction[]> {
  const { library, host } = context;
  const { id: chosen } = await openModel(context, given);
  /** The other language's starter is read where it lies, since installing it would add its tags. */
  function modelOf(article: IncomingArticle): string {
    const id = given === undefined ? modelFor(chosen, article) : chosen;
    return id === chosen || hasModel(library, id) ? id : (starterFile(host, id) ?? chosen);
  }

  async function predictBatch(articles: IncomingArticle[], source: string): Promise<Prediction[]> {
    const [models, heldBack] = [articles.map(modelOf), tagsHeldBack(library, articles, source)];
    const predictions: Prediction[] = [];
    for (const model of new Set(models)) {
      const { mapping, score } = await openModel(context, model);
      const rows = [...articles.keys()].filter((row) => models[row] === model);
      const [logits, seen] = [await score(rows.map((row) => articles[row]!)), mapping()];
      rows.forEach((row, i) => (predictions[row] = predictionOf(articles[row]!.id, seen, logits[i]!, heldBack[row]!)));
    }
    return predictions;
  }

  return context.readers.use(undefined, async (reader) => {
    const { source } = await reader.open(file, { ...readOptions(library, {}), textOnly: true });
    const predictions: Prediction[] = [];
    for await (const { articles, skipped } of batchesOf(reader)) {
      // Leaving a row out would shift every later answer against its article.
      if (skipped[0]) throw new Problem('badRowInPrediction', { where: skipped[0].where, cause: skipped[0].reason });
      predictions.push(...(await predictBatch(articles, source)));
    }
    if (predictions.length === 0) throw new Problem('fileHasNoArticles', { file });
    return predictions;
  });
}
