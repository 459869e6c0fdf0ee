// What the analyst cares for, as a logistic regression on TF-IDF. It is small enough to fit again after every star.
import type { Text } from '../../../shared/examples';
import { squashed } from '../learn/squashed';
import { TermTable } from '../text/term-table';
import { forEachTermOfArticle, isOfHeadline } from '../text/terms';
import { nearestOf, type Vector } from './nearest';

/** Whether news matters shows in how it opens. */
export const READ_CHARACTERS = 120;
const [EPOCHS, MOST_TURNS] = [8, 2000];
const OTHERS_A_TURN = 8;
/** A prime, by which the examples are taken out of their order of time. */
const STRIDE = 7919;
const HEADLINE_WEIGHT = 1.5;
/** The value of each trait beside the terms: having a title, each doubling of length, and each hour of the day. */
const TRAIT = 0.17;
/** From fewer stars than this, a regression learns mostly what they share by chance. */
const ENOUGH_EXAMPLES = 100;
const [LENGTHS, HOURS] = [16, 24];
const [TRAITS, TRAITS_OF_ONE] = [2 + LENGTHS + HOURS, 3];

/** Unrelated news has a cosine below `from`, and news of one kind reaches `full`. */
const LIKENESS = { from: 0.15, full: 0.3 };

type Kind = 'liked' | 'lowered';

/** An article's opening. */
export interface Opening extends Text {
  bytes: number;
  time: number;
}

export interface Examples {
  liked: Opening[];
  lowered: Opening[];
  /** Other news of the same days. */
  passed: Opening[];
}

function dot({ terms, values }: Vector, weights: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < terms.length; i++) sum += values[i]! * weights[terms[i]!]!;
  return sum;
}

export class Interests {
  private readonly table = new TermTable();
  private readonly rarity: Float32Array;
  private readonly weights: Float32Array;
  private readonly examples: Record<Kind, Vector[]>;
  private readonly finders: Partial<Record<Kind, ReturnType<typeof nearestOf>>> = {};
  /** For each term, the last text that had it, so that a text counts it once. */
  private readonly lastText: number[] = [];
  private readonly trait: number;
  /** That of a term that no example has. */
  private readonly mostRarity: number;
  private texts = 0;
  /** How far the regression can be relied on, from 0 to 1. */
  readonly certainty: number;

  constructor({ liked, lowered, passed }: Examples) {
    this.certainty = Math.min(1, liked.length / ENOUGH_EXAMPLES) ** 2;
    this.trait = TRAIT * this.certainty;
    const groups = [liked, lowered, passed];
    const terms = groups.map((texts) => texts.map((text) => this.termsOf(text, 'add').terms));
    const counts = new Float32Array(this.table.terms.length);
    for (const lists of terms) for (const own of lists) for (const term of own) counts[term]!++;
    this.mostRarity = 1 + Math.log(1 + this.texts);
    this.rarity = counts.map(
      (count, term) =>
        (1 + Math.log((1 + this.texts) / (1 + count))) * (isOfHeadline(this.table.terms[term]!) ? HEADLINE_WEIGHT : 1),
    );
    const [up = [], down = [], rest = []] = groups.map((texts, i) =>
      texts.map((text, j) => this.weighed(terms[i]![j]!, text)),
    );
    this.examples = { liked: up, lowered: down };
    this.weights = this.fit(up, [...rest, ...down]);
  }

  /**
   * `learned` is in logits, with ordinary news at 0 or a little below. `nearest` gives the place of the example that
   * the text is most like, and how alike they are, from 0 for unrelated news to 1.
   */
  judge(text: Opening) {
    const { terms, unknown } = this.termsOf(text, 'find');
    const known = terms.reduce((sum, term) => sum + this.rarity[term]! ** 2, 0);
    let all = known;
    // Without the words that no example has, a short flash would be all the one word that it shares.
    for (const hash of unknown) all += (this.mostRarity * (isOfHeadline(hash) ? HEADLINE_WEIGHT : 1)) ** 2;
    const vector = this.weighed(terms, text);
    return {
      learned: dot(vector, this.weights),
      nearest: (kind: Kind) => {
        const { at, likeness } = this.finderOf(kind)(vector);
        const cosine = likeness * Math.sqrt(known / (all || 1));
        return { at, likeness: Math.min(1, Math.max(0, (cosine - LIKENESS.from) / (LIKENESS.full - LIKENESS.from))) };
      },
    };
  }

  private finderOf(kind: Kind) {
    return (this.finders[kind] ??= nearestOf(
      this.examples[kind].map(({ terms, values }) => ({ terms: terms.subarray(0, -TRAITS_OF_ONE), values })),
    ));
  }

  private termsOf(text: Opening, lookUp: 'add' | 'find') {
    const [terms, number, unknown] = [[] as number[], ++this.texts, new Set<number>()];
    forEachTermOfArticle(text, (hash) => {
      const term = this.table[lookUp](hash);
      if (term < 0) unknown.add(hash);
      if (term < 0 || this.lastText[term] === number) return;
      this.lastText[term] = number;
      terms.push(term);
    });
    return { terms, unknown };
  }

  /** The traits come after all the terms. */
  private weighed(terms: number[], { title, bytes, time }: Opening): Vector {
    const traits = [
      title ? 1 : 0,
      2 + Math.min(LENGTHS - 1, Math.floor(Math.log2(1 + bytes))),
      2 + LENGTHS + new Date(time).getUTCHours(),
    ];
    const values = new Float32Array(terms.length + traits.length).fill(this.trait);
    let squares = 0;
    for (let i = 0; i < terms.length; i++) squares += (values[i] = this.rarity[terms[i]!]!) ** 2;
    const scale = 1 / Math.sqrt(squares);
    for (let i = 0; i < terms.length; i++) values[i]! *= scale;
    for (const trait of traits) terms.push(this.rarity.length + trait);
    return { terms: new Int32Array(terms), values };
  }

  /** Takes one wanted example and a few others by turns, so that even a few stars are heard. */
  private fit(wanted: Vector[], others: Vector[]): Float32Array {
    const weights = new Float32Array(this.rarity.length + TRAITS);
    const turns = Math.min(MOST_TURNS, EPOCHS * wanted.length);
    let bias = 0;
    function learn(vectors: Vector[], at: number, target: number, rate: number) {
      const vector = vectors[(at * STRIDE) % vectors.length];
      if (!vector) return;
      const step = rate * (target - squashed(bias + dot(vector, weights)));
      for (let i = 0; i < vector.terms.length; i++) weights[vector.terms[i]!]! += step * vector.values[i]!;
      bias += 0.1 * step;
    }
    for (let turn = 0; turn < turns; turn++) {
      const rate = 2 * (1 - turn / turns);
      learn(wanted, turn, 1, rate);
      for (let i = 0; i < OTHERS_A_TURN; i++) learn(others, turn * OTHERS_A_TURN + i, 0, rate);
    }
    return weights;
  }
}
