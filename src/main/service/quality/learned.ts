// Which of the library's articles a model has learned from, and so must not be measured on.
import { statSync } from 'node:fs';
import { Cell, type Text } from '../../../shared/examples';
import { readModel } from '../../engine';
import { fingerprint, textMark } from '../../ml/metrics/learned-texts';
import type { TagMapping } from '../models/tag-mapping';

/** `cells` follow the mapping's tags. */
export type Recogniser = (article: Text & { cells: Uint8Array }) => boolean;

type Marks = Partial<Record<'texts' | 'fingerprints', Set<number>>> & { labels: number; changedAt: number };

/** A model file takes long to read. */
const marksByFile = new Map<string, Marks>();

function marksIn(file: string): Marks {
  const changedAt = statSync(file).mtimeMs;
  if (marksByFile.get(file)?.changedAt !== changedAt) {
    const { manifest, arrays } = readModel(file);
    const [texts, fingerprints] = [arrays.learnedTexts, arrays.learned].map((own) => own && new Set(own.values));
    marksByFile.set(file, { texts, fingerprints, labels: manifest.labels.length, changedAt });
  }
  return marksByFile.get(file)!;
}

/** For a model from elsewhere, which knows nothing of this library's keys. */
export async function recogniserFor(file: string, { tags }: TagMapping): Promise<Recogniser> {
  const { texts, fingerprints, labels } = marksIn(file);
  if (texts) return (article) => texts.has(textMark(article));
  if (!fingerprints) return () => false;
  // An older file knows an article only together with its tags, and the oldest only by its split words.
  const { tokenize } = await import('../../ml/text/tokenize');
  return (article) => {
    const cells = new Uint8Array(labels);
    tags.forEach((tag, place) => (cells[tag.labels[0]!] = Number(article.cells[place] === Cell.positive)));
    return fingerprints.has(fingerprint(article, cells)) || fingerprints.has(fingerprint(tokenize(article), cells));
  };
}
