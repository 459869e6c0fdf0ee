import type { Dataset } from '../../shared/examples';
import { readHeldOut } from '../ml/metrics/kept-scores';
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

export function readBase({ file, heldOut, places }: BaseRequest, model = readModel(file)): Base {
  const stored = heldOut ? readHeldOut(heldOut, []) : undefined;
  const learned = stored ? [...stored.train, ...stored.valid, ...stored.inherited.keys] : [];
  return { model, places, isBrought: !stored, learned };
}

/** A model has also learned from whatever its base did. */
export const marksOf = ({ train, valid }: Dataset, base?: Base) =>
  storedLists({ learnedTexts: textMarks(train.concat(valid), base?.model.arrays.learnedTexts?.values) });
