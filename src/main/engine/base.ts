import type { Dataset } from '../../shared/examples';
import { keysLearned, readHeldOut } from '../ml/metrics/kept-scores';
import type { Label } from '../ml/metrics/measure';
import { textMarks } from '../ml/metrics/learned-texts';
import { storedLists } from './kinds/stored-list';
import { readModel, type Model } from './model-file';

/** A model to go on from, and the place there of each of the dataset's labels, or -1. */
export interface BaseRequest {
  id: string;
  file: string;
  heldOut?: string;
  places: number[];
}

export interface Base {
  model: Model;
  places: number[];
  /** Whether it was trained in another library. */
  isBrought: boolean;
  /** The keys of this library's articles that it learned from. */
  learned: number[];
}

/**
 * The place of each wanted tag among a model's labels, or -1. `tagOf` gives the tag that a label now stands for.
 * Of the labels that were merged into a tag, the one with most examples is carried on.
 */
export function placesAmong(labels: Label[], tagOf: (place: number) => string | undefined, wanted: string[]): number[] {
  const byCount = [...labels.keys()].sort((a, b) => labels[a]!.trainCount - labels[b]!.trainCount || b - a);
  const placeOf = new Map(byCount.map((place) => [tagOf(place), place]));
  return wanted.map((name) => placeOf.get(name) ?? -1);
}

export function readBase({ file, heldOut, places }: BaseRequest, model = readModel(file)): Base {
  const stored = heldOut ? readHeldOut(heldOut, []) : undefined;
  return { model, places, isBrought: !stored, learned: keysLearned(stored) };
}

/** A model has also learned from whatever its base did. */
export const marksOf = ({ train, valid }: Dataset, base?: Base) =>
  storedLists({ learnedTexts: textMarks(train.concat(valid), base?.model.arrays.learnedTexts?.values) });
