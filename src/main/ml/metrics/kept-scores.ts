// Scores that are kept beside a model, so that its quality can be shown without running it.
import { hash } from 'node:crypto';
import type { Text } from '../../../shared/examples';
import type { Label } from './measure';
import type { Logits } from '../examples';
import { readSnapshot, writeSnapshot } from '../snapshot';

/** Held-out scores are stored in a byte each, as logits above the label's cut. */
const STEPS_A_LOGIT = 8;

/** Stands for a label that is newer than the score. */
const UNSCORED = -128;

interface StoredRows {
  keys: number[];
  steps: Int8Array;
}
type Stored = StoredRows & Pick<HeldOut, 'train' | 'valid'> & { names?: string[]; inherited?: StoredRows };

export interface HeldOut {
  /** The keys of the articles in each split when the model was trained. */
  train: number[];
  valid: number[];
  /** Those articles that were scored by weights which never learned from them. */
  keys: number[];
  logitsOf(place: number): Float32Array;
  /** For a fine-tuned model: its parent's scores for the other articles, with NaN for a label that is newer. */
  inherited: Pick<HeldOut, 'keys' | 'logitsOf'>;
}

export function writeHeldOut(
  file: string,
  splits: Pick<HeldOut, 'train' | 'valid'>,
  { examples, logits }: { examples: { key: number }[]; logits: Logits },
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
  writeSnapshot(file, {
    ...splits,
    names: labels.map(({ name }) => name),
    keys: examples.map(({ key }) => key),
    steps,
  });
}

/** Names the articles that a model has now learned from, and keeps its earlier scores until there are new ones. */
export function keepHeldOut(file: string, splits: Pick<HeldOut, 'train' | 'valid'>, labels: Label[]): void {
  const stored = readSnapshot<Stored>(file);
  if (stored) writeSnapshot(file, { ...stored, ...splits });
  else writeHeldOut(file, splits, { examples: [], logits: [] }, labels);
}

/**
 * A fine-tuning holds out only what is new, and keeps its parent's thresholds, so it takes over the parent's other
 * scores. `places` has each label's place among the parent's, or -1.
 */
export function inheritHeldOut(file: string, parentFile: string | undefined, places: number[]): void {
  const [own, parent] = [readSnapshot<Stored>(file), parentFile ? readSnapshot<Stored>(parentFile) : undefined];
  if (!own || !parent) return;
  const taken = new Set(own.keys);
  const rows = [parent, parent.inherited ?? { keys: [], steps: new Int8Array() }].flatMap(({ keys, steps }) => {
    const width = steps.length / keys.length;
    return keys.flatMap((key, i) => (taken.has(key) ? [] : { key, steps: steps.subarray(i * width) }));
  });
  const steps = new Int8Array(rows.length * places.length);
  rows.forEach((row, i) =>
    places.forEach((place, label) => (steps[i * places.length + label] = row.steps[place] ?? UNSCORED)),
  );
  writeSnapshot(file, { ...own, inherited: { keys: rows.map(({ key }) => key), steps } });
}

/** The keys of all that a model learned from, or was tuned on, in this library. */
export const keysLearned = (heldOut?: HeldOut): number[] =>
  heldOut ? [...heldOut.train, ...heldOut.valid, ...heldOut.inherited.keys] : [];

/** Undefined for a model that has no such file. */
export function readHeldOut(file: string, labels: Label[]): HeldOut | undefined {
  const stored = readSnapshot<Stored>(file);
  if (!stored) return undefined;
  // A model that keeps learning may have other labels by now.
  const { names = labels.map(({ name }) => name) } = stored;
  const places = labels.map(({ name }, label) => (names[label] === name ? label : names.indexOf(name)));
  const opened = ({ keys, steps }: StoredRows) => ({
    keys,
    logitsOf(article: number) {
      const logits = new Float32Array(labels.length);
      for (let label = 0; label < labels.length; label++) {
        const step = places[label]! < 0 ? UNSCORED : steps[article * names.length + places[label]!]!;
        logits[label] = step === UNSCORED ? NaN : labels[label]!.cut + (step + 0.5) / STEPS_A_LOGIT;
      }
      return logits;
    },
  });
  const { train, valid, inherited = { keys: [], steps: new Int8Array() } } = stored;
  return { train, valid, ...opened(stored), inherited: opened(inherited) };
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
