import { createHash } from 'node:crypto';
import type { Dataset } from '../../../shared/examples';
import type { trainingData } from '../../library/training/dataset';
import { assignSplits, bindPartlyDecided } from '../../library/training/splits';
import type { Context } from '../runtime/context';

export async function gatherData(
  { library, queries }: Context,
  options?: Parameters<typeof trainingData>[1],
): Promise<Dataset> {
  await assignSplits(library);
  bindPartlyDecided(library);
  return queries.ask.trainingData(options);
}

/** The same for the same tagged articles, however much untagged news has come since. */
export function fingerprintOf({ testLabels, descriptions, train, valid, test }: Dataset): string {
  const hash = createHash('sha1').update(JSON.stringify([testLabels, descriptions, train.length, valid.length]));
  for (const { title, body, cells } of [train, valid, test].flat()) hash.update(`${title}\0${body}\0`).update(cells);
  return hash.digest('hex');
}
