// Scores that are kept beside a model, so that its quality can be shown without running it.
import { hash } from 'node:crypto';
import type { Text } from '../../../shared/examples';
import type { Label } from './measure';
import type { ScoredExamples, Logits } from '../examples';
import { readSnapshot, writeSnapshot } from '../snapshot';

/** Held-out scores are stored in a byte each, as logits above the label's cut. */
const STEPS_A_LOGIT = 8;

export interface HeldOut {
  /** The keys of the articles in each split when the model was trained. */
  train: number[];
  valid: number[];
  /** Those articles that were scored by weights which never learned from them. */
  keys: number[];
  logitsOf(place: number): Float32Array;
}

export function writeHeldOut(
  file: string,
  splits: Pick<HeldOut, 'train' | 'valid'>,
  { examples, logits }: ScoredExamples,
  labels: Label[],
): void {
  const steps = new Int8Array(logits.length * labels.length);
  const cuts = labels.map(({ cut }) => cut);
  logits.forEach((row, article) => {
    for (let label = 0; label < cuts.length; label++) {
      const above = Math.floor(STEPS_A_LOGIT * (row[label]! - cuts[label]!));
      steps[article * cuts.length + label] = Math.max(-127, Math.min(127, above));
    }
  });
  writeSnapshot(file, { ...splits, keys: examples.map(({ key }) => key), steps });
}

/** Undefined for a model that has no such file. */
export function readHeldOut(file: string, labels: Label[]): HeldOut | undefined {
  const stored = readSnapshot<Omit<HeldOut, 'logits'> & { steps: Int8Array }>(file);
  if (!stored) return undefined;
  const { steps, ...keys } = stored;
  const logitsOf = (article: number) =>
    Float32Array.from(
      labels,
      ({ cut }, label) => cut + (steps[article * labels.length + label]! + 0.5) / STEPS_A_LOGIT,
    );
  return { ...keys, logitsOf };
}

/** A model's labels, and its logits for the test articles by their text. */
export interface TestScores {
  labels: Label[];
  byText: Map<string, Float32Array>;
}

export const textKey = ({ title, body }: Text) => hash('sha1', `${title}\0${body}`, 'base64');

export const testScoresOf = (labels: Label[], texts: Text[], logits: Logits): TestScores => ({
  labels,
  byText: new Map(texts.map((text, i) => [textKey(text), logits[i]!])),
});
