// A large encoder's checkpoint is five times its weights, so it goes from the device to the disk one array at a time.
import type { Epoch } from '../../../../shared/models';
import type { Logits } from '../../../ml/examples';
import { readRecords, recordWriter } from '../../../ml/records';
import type { StoredArray } from '../../kinds/kind';
import type { Arrays } from './arrays';
import type { LearnerState } from './learner';
import { toArray } from './tensors';
import type { Weights } from './trainable';

export interface Checkpoint<Form = Arrays> {
  learner: LearnerState<Form>;
  history: Epoch[];
  best?: { epoch: number; quality: number };
  kept?: { weights: Arrays; logits: Logits };
}

type Part = Exclude<keyof LearnerState, 'steps'> | 'kept';
type Head = Pick<Checkpoint, 'history' | 'best'> & { steps: number; logits?: Logits };
type Entry = { part: Part; name: string; array: StoredArray };

export async function writeCheckpoint(file: string, checkpoint: Checkpoint<Arrays | Weights>): Promise<void> {
  const { learner, history, best, kept } = checkpoint;
  const { steps, ...state } = learner;
  const writer = recordWriter(file);
  try {
    writer.add({ history, best, steps, logits: kept?.logits } satisfies Head);
    for (const [part, arrays] of Object.entries({ ...state, kept: kept?.weights ?? {} }))
      for (const [name, array] of Object.entries<Arrays[string] | Weights[string]>(arrays))
        writer.add({ part, name, array: 'values' in array ? array : await toArray(array) });
    writer.finish();
  } finally {
    writer.close();
  }
}

export function readCheckpoint(file: string): Checkpoint | undefined {
  const records = readRecords<[Head, ...Entry[]]>(file);
  if (!records) return undefined;
  const [{ history, best, steps, logits }, ...entries] = records;
  const all: Record<Part, Arrays> = { value: {}, mean: {}, variance: {}, averaged: {}, kept: {} };
  for (const { part, name, array } of entries) all[part][name] = array;
  const { kept: weights, ...state } = all;
  return { learner: { steps, ...state }, history, best, kept: logits && { weights, logits } };
}
