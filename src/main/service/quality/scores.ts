import { existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { chunks } from '../../../shared/chunks';
import type { Text } from '../../../shared/examples';
import { keysLearned, readHeldOut, testScoresOf, textKey, type TestScores } from '../../ml/metrics/kept-scores';
import { readSnapshot, writeSnapshot } from '../../ml/snapshot';
import { knownCells, testData } from '../../library/training/dataset';
import { givenTestArticles } from '../../library/quality/reviewed';
import type { Library } from '../../library/db/library';
import { modelFiles, baselineOf } from '../../library/models/models';
import { TagMapping, locateModel, type ModelLocation } from '../models/tag-mapping';
import type { QueryContext } from '../runtime/query-context';
import { recogniserFor } from './learned';

const BATCH = 250;

const changedAt = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;

/** A model's scores, from those that were kept as far as they go, and from the engine for the rest. */
async function scoresAt({ library, models }: QueryContext, { id, files }: ModelLocation, shifted: boolean) {
  const modelTime = changedAt(files.model);
  // Kept scores do not speak for a model file that has changed since.
  let kept =
    files.testScores && modelTime <= changedAt(files.testScores)
      ? readSnapshot<TestScores>(files.testScores)
      : undefined;
  const labels = kept?.labels ?? (await models.labels(files.model));
  const mapping = new TagMapping(library, id, labels, { shifted });
  // Read now, since a model that keeps learning may soon replace the file.
  const stored = files.heldOut ? readHeldOut(files.heldOut, labels) : undefined;
  const heldOut = () => stored;

  async function marginsOf(texts: Text[]): Promise<Float32Array[]> {
    const logits = texts.map((text) => kept?.byText.get(textKey(text)));
    const missing = [...texts.keys()].filter((i) => !logits[i]);
    for (const batch of chunks(missing, BATCH)) {
      const scored = await models.score(
        files.model,
        batch.map((i) => ({ title: texts[i]!.title, body: texts[i]!.body })),
      );
      batch.forEach((i, place) => (logits[i] = scored[place]));
    }
    if (files.testScores && missing.length > 0) {
      mkdirSync(dirname(files.testScores), { recursive: true });
      const { byText } = testScoresOf(labels, texts, logits as Float32Array[]);
      kept = { labels, byText: new Map([...(kept?.byText ?? []), ...byText]) };
      if (changedAt(files.model) === modelTime) writeSnapshot(files.testScores, kept);
    }
    return (logits as Float32Array[]).map(mapping.margins);
  }

  /** By each article's key, and worked out only when asked for. NaN for a tag that is newer than the score. */
  const heldOutMargins = new Map(
    (stored ? [stored, stored.inherited] : []).flatMap((part) =>
      part.keys.map((key, i) => [key, () => mapping.margins(part.logitsOf(i))] as const),
    ),
  );

  /** A small library's model learns from its test articles too, and is then judged by their cross-validated scores. */
  async function onTest(articles: (Text & { key: number })[]): Promise<Float32Array[]> {
    const scored = (await marginsOf(articles.filter(({ key }) => !heldOutMargins.has(key)))).values();
    return articles.map(
      ({ key }) =>
        heldOutMargins
          .get(key)?.()
          .map((margin) => (Number.isNaN(margin) ? -Infinity : margin)) ?? scored.next().value!,
    );
  }

  /** With the labels that the articles have now. */
  function outOfFold() {
    if (!stored) return undefined;
    const cells = knownCells(library, mapping.names);
    return stored.keys.flatMap((key, i) =>
      cells.has(key) ? { key, cells: cells.get(key)!, margins: mapping.margins(stored.logitsOf(i)) } : [],
    );
  }

  const score = (texts: Text[]) => models.score(files.model, texts);
  return { id, mapping, score, onTest, heldOut, heldOutMargins, learned: keysLearned(stored), outOfFold };
}

export const scoresOf = (context: QueryContext, model?: string) =>
  scoresAt(context, locateModel(context.library, model), true);

export async function baselineScores(context: QueryContext, id: string) {
  const files = modelFiles(context.library, baselineOf(id));
  return existsSync(files.model) ? scoresAt(context, { id, files }, false) : undefined;
}

export type Scores = Awaited<ReturnType<typeof scoresOf>>;

/** The test articles, less any that a model learned from, here or elsewhere, and has no fair score for. */
export async function unseenTestData(library: Library, ...models: Scores[]) {
  const moved = new Set(givenTestArticles(library));
  const learned = new Set(
    models.flatMap((model) => model.learned.filter((key) => moved.has(key) || !model.heldOutMargins.has(key))),
  );
  const { testLabels, test } = testData(library, [...new Set(models.flatMap(({ mapping }) => mapping.names))]);
  for (const model of models) {
    const recognises = await recogniserFor(library, model, testLabels);
    const stories = new Set(recognises && test.filter(recognises).map(({ story }) => story));
    for (const { key, story } of test) if (stories.has(story)) learned.add(key);
  }
  return { testLabels, test: test.filter(({ key }) => !learned.has(key)) };
}
