import { Cell, countCells } from '../../../shared/examples';
import { shuffled, type Random } from '../../../shared/random';
import type { TokenizedExample } from '../../ml/examples';
import { fingerprint } from '../../ml/metrics/learned-texts';
import { textOf } from '../../ml/text/tokenize';
import type { Parent, StoredArray } from './kind';
import { storedList } from './stored-list';

/** Old articles are gone over beside the new, as many as those and at least this many, so that nothing is forgotten. */
const LEAST_REHEARSED = 1000;

/** What a model keeps of each article that it learned from, to tell later which are new or corrected. */
export const fingerprints = (examples: TokenizedExample[]): StoredArray =>
  storedList(Int32Array.from(examples, ({ tokens, cells }) => fingerprint(textOf(tokens), cells)).sort());

type Splits = Record<'train' | 'valid', TokenizedExample[]>;

/** What is new to the parent, with some of what is not. Undefined if nothing is new. */
export function fineTuningData({ train, valid }: Splits, { arrays, places, labels }: Parent, random: Random) {
  const learned = new Set(arrays.learned?.values);
  function isNew({ tokens, cells }: TokenizedExample): boolean {
    const asBefore = new Uint8Array(labels);
    places.forEach((place, label) => place >= 0 && (asBefore[place] = cells[label]!));
    // The first release took its fingerprints of the split words.
    const isKnown = [textOf(tokens), tokens].some((text) => learned.has(fingerprint(text, asBefore)));
    return !isKnown || places.some((place, label) => place < 0 && cells[label] === Cell.positive);
  }
  const fresh = new Set(train.concat(valid).filter(isNew));
  if (fresh.size === 0) return undefined;
  const old = train.filter((example) => !fresh.has(example));
  return {
    fresh: new Set([...fresh].map(({ key }) => key)),
    train: train
      .filter((example) => fresh.has(example))
      .concat(shuffled(old, random).slice(0, Math.max(LEAST_REHEARSED, fresh.size))),
    valid: valid.filter((example) => fresh.has(example)),
  };
}

/** Shown only counter-examples of a label, a network would soon stop suggesting it at all. */
export function sparingUnseen(examples: TokenizedExample[], { places }: Parent): TokenizedExample[] {
  const counts = countCells(examples, places.length);
  return examples.map((example) => ({
    ...example,
    cells: example.cells.map((cell, label) => (counts[label] === 0 ? Cell.undecided : cell)),
  }));
}
