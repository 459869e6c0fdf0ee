// Which of the library's articles a model learned from in another library, and so must not be measured on.
import { existsSync } from 'node:fs';
import { Cell, type Text } from '../../../shared/examples';
import { isBrought, isFromElsewhere } from '../../../shared/model-list';
import { readModel } from '../../engine';
import type { Library } from '../../library/db/library';
import { hasModel, listModels, tagsOfModel } from '../../library/models/models';
import { rememberingFiles } from '../../ml/file-version';
import { fingerprint, textMark } from '../../ml/metrics/learned-texts';
import { locateModel } from '../models/tag-mapping';

export type Recogniser = (article: Text & { key: number; cells: Uint8Array }) => boolean;

const MODELS_REMEMBERED = 8;

/** A model file takes long to read. */
const marksIn = rememberingFiles(MODELS_REMEMBERED, (file) => {
  const { manifest, arrays } = readModel(file);
  const [texts, fingerprints] = [arrays.learnedTexts, arrays.learned].map((own) => own && new Set(own.values));
  return { texts, fingerprints, labels: manifest.labels.map(({ name }) => name) };
});

async function byMarksOf(library: Library, model: string, names: string[]): Promise<Recogniser> {
  const { texts, fingerprints, labels } = marksIn(locateModel(library, model).files.model);
  if (texts) return (article) => texts.has(textMark(article));
  if (!fingerprints) return () => false;
  // An older file knows an article only together with its tags, and the oldest only by its split words.
  const { tokenize } = await import('../../ml/text/tokenize');
  const places = tagsOfModel(library, model, labels).map((tag) => names.indexOf(tag?.name ?? ''));
  return (article) => {
    const cells = Uint8Array.from(places, (place) => Number(article.cells[place] === Cell.positive));
    return fingerprints.has(fingerprint(article, cells)) || fingerprints.has(fingerprint(tokenize(article), cells));
  };
}

/**
 * Undefined for a model that learned everything in this library. `learned` are the keys of what it learned here,
 * and the articles' cells follow `names`.
 */
export async function recogniserFor(
  library: Library,
  { id, learned }: { id: string; learned: number[] },
  names: string[],
): Promise<Recogniser | undefined> {
  const models = listModels(library);
  if (!isFromElsewhere(models, id)) return undefined;
  function firstOf(model: string): string {
    const listed = models.find((other) => other.id === model);
    return listed?.parent && !isBrought(listed) ? firstOf(listed.parent) : model;
  }
  const first = firstOf(id);
  if (hasModel(library, first) || existsSync(first)) return byMarksOf(library, first, names);
  // The model that it came from is gone, and its own marks also cover what it learned here.
  const [recognises, own] = [await byMarksOf(library, id, names), new Set(learned)];
  return (article) => !own.has(article.key) && recognises(article);
}
