import { chunks } from '../../../shared/chunks';
import type { Prediction, TagResult } from '../../../shared/models';
import { Problem } from '../../../shared/problem';
import { getTexts } from '../../library/triage/articles';
import { applyRules, rulesReadState } from '../../library/triage/rules';
import { search } from '../../library/search';
import { articlesToTag, replaceSuggestions } from '../../library/models/suggestions';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';
import { batchesOf, readOptions } from '../runtime/reader';
import { locateModel, squashed, type TagMapping } from './tag-mapping';
import { openModel } from './open-model';
import { installStarter, isStarter, starterFor } from './starters';

const BATCH = 250;
const NEAR_MISSES_KEPT = 2;

/** The tags that pass their thresholds, and the best of those that do not. Surest first. */
function ranked(mapping: TagMapping, margins: Float32Array) {
  const near =
    margins
      .filter((margin) => margin < 0)
      .sort()
      .at(-NEAR_MISSES_KEPT) ?? -Infinity;
  const tags = [...margins.keys()]
    .filter((tag) => margins[tag]! >= near && margins[tag]! > -Infinity)
    .sort((a, b) => margins[b]! - margins[a]!);
  const nameOf = (tag: number) => mapping.tags[tag]!.name;
  return {
    suggested: tags
      .filter((tag) => margins[tag]! >= 0)
      .map((tag) => ({ name: nameOf(tag), confidence: mapping.confidence(tag, margins[tag]!) }))
      .sort((a, b) => b.confidence - a.confidence),
    nearMisses: tags
      .filter((tag) => margins[tag]! < 0)
      .slice(0, NEAR_MISSES_KEPT)
      .map((tag) => ({ name: nameOf(tag), confidence: squashed(margins[tag]!) })),
  };
}

/** The confidence, kept on the side of 0.5 that says whether the tag is suggested. */
function scoreOf(mapping: TagMapping, tag: number, margin: number): number {
  const confidence = Number(mapping.confidence(tag, margin).toPrecision(6));
  return margin >= 0 ? Math.max(0.5, confidence) : Math.min(0.499999, confidence);
}

async function suggestWith(
  context: Context,
  model: string,
  { signal, report }: JobControl,
  only?: number[],
): Promise<TagResult> {
  const { library } = context;
  report({ phase: 'tagging' });
  const { id, mapping, score } = await openModel(context, model);
  const keys = articlesToTag(library, mapping().names, only);
  let tagged = 0;
  for (const [index, batch] of chunks(keys, BATCH).entries()) {
    signal.throwIfAborted();
    const texts = getTexts(library, batch);
    const logits = await score(texts);
    // Tags may be renamed or merged while this runs.
    const seen = mapping();
    tagged += await replaceSuggestions(
      library,
      id,
      texts.map(({ key }, i) => ({ key, ...ranked(seen, seen.margins(logits[i]!)) })),
    );
    report({ phase: 'tagging', fraction: (index * BATCH + batch.length) / keys.length });
  }
  return { model: id, articles: keys.length, tagged };
}

/** A starter leaves the other language to the other. */
async function suggestWithStarters(
  context: Context,
  id: string,
  control: JobControl,
  only?: number[],
): Promise<TagResult> {
  const { library } = context;
  const byStarter = new Map<string, number[]>();
  for (const batch of chunks(only ?? search(library, ''), BATCH)) {
    for (const text of getTexts(library, batch)) {
      const starter = starterFor(text);
      (byStarter.get(starter) ?? byStarter.set(starter, []).get(starter)!).push(text.key);
    }
  }
  const result = { model: id, articles: 0, tagged: 0 };
  for (const [starter, keys] of byStarter) {
    await installStarter(context, starter);
    const { articles, tagged } = await suggestWith(context, starter, control, keys);
    result.articles += articles;
    result.tagged += tagged;
  }
  return result;
}

/** Replaces the suggestions across the library, or on `only` those articles. */
export async function suggestTags(
  context: Context,
  model: string | undefined,
  control: JobControl,
  only?: number[],
): Promise<TagResult> {
  const { library } = context;
  const { id } = locateModel(library, model);
  const result = await (isStarter(id) ? suggestWithStarters : suggestWith)(context, id, control, only);
  if (!only && rulesReadState(library)) await applyRules(library);
  return result;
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
          labels: ranked(seen, own).suggested.map(({ name }) => name),
          scores: Object.fromEntries(names.map((name, tag) => [name, scoreOf(seen, tag, own[tag]!)])),
        }),
      );
    }
    if (predictions.length === 0) throw new Problem('fileHasNoArticles', { file });
    return predictions;
  });
}
