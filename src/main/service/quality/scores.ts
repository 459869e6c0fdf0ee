import { existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { chunks } from '../../../shared/chunks';
import type { Text } from '../../../shared/examples';
import { readHeldOut, testScoresOf, textKey, type TestScores } from '../../ml/metrics/kept-scores';
import { readSnapshot, writeSnapshot } from '../../ml/snapshot';
import { knownCells, testData } from '../../library/training/dataset';
import type { Library } from '../../library/db/library';
import { modelFiles, baselineOf } from '../../library/models/models';
import { TagMapping, locateModel, type ModelLocation } from '../models/tag-mapping';
import type { QueryContext } from '../runtime/query-context';

const BATCH = 250;

const changedAt = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;

/** A model's scores, from those that were kept as far as they go, and from the engine for the rest. */
async function scoresAt({ library, models }: QueryContext, { id, files }: ModelLocation, shifted: boolean) {
  // Kept scores do not speak for a model file that has changed since.
  const kept =
    files.testScores && changedAt(files.model) <= changedAt(files.testScores)
      ? readSnapshot<TestScores>(files.testScores)
      : undefined;
  const labels = kept?.labels ?? (await models.labels(files.model));
  const mapping = new TagMapping(library, id, labels, { shifted });
  const heldOut = () => (files.heldOut ? readHeldOut(files.heldOut, labels) : undefined);

  async function onTest(texts: Text[]): Promise<Float32Array[]> {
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
      writeSnapshot(files.testScores, testScoresOf(labels, texts, logits as Float32Array[]));
    }
    return (logits as Float32Array[]).map(mapping.margins);
  }

  /** With the labels that the articles have now. */
  function outOfFold() {
    const stored = heldOut();
    if (!stored) return undefined;
    const cells = knownCells(library, mapping.names);
    return stored.keys.flatMap((key, i) =>
      cells.has(key) ? { key, cells: cells.get(key)!, margins: mapping.margins(stored.logitsOf(i)) } : [],
    );
  }

  const score = (texts: Text[]) => models.score(files.model, texts);
  return { id, mapping, score, onTest, heldOut, outOfFold };
}

export const scoresOf = (context: QueryContext, model?: string) =>
  scoresAt(context, locateModel(context.library, model), true);

export async function baselineScores(context: QueryContext, id: string) {
  const files = modelFiles(context.library, baselineOf(id));
  return existsSync(files.model) ? scoresAt(context, { id, files }, false) : undefined;
}

export type Scores = Awaited<ReturnType<typeof scoresOf>>;

/** The test articles, less any that one of the models learned from before an import moved them there. */
export function unseenTestData(library: Library, ...models: Scores[]) {
  const learned = new Set(
    models.map(({ heldOut }) => heldOut()).flatMap((splits) => (splits ? splits.train.concat(splits.valid) : [])),
  );
  const { testLabels, test } = testData(library, [...new Set(models.flatMap(({ mapping }) => mapping.names))]);
  return { testLabels, test: test.filter(({ key }) => !learned.has(key)) };
}
