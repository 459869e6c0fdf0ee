// What the analyst cares for, as a logistic regression on TF-IDF. It is small enough to fit again after every star.
import type { Text } from '../../../shared/examples';
import { TermTable } from '../text/term-table';
import { forEachTermOfArticle } from '../text/terms';

/** Whether news matters shows in how it opens. */
export const READ_CHARACTERS = 200;
const EPOCHS = 6;
const STEP = 0.5;

interface Vector {
  terms: Int32Array;
  values: Float32Array;
}

export interface Examples {
  liked: Text[];
  lowered: Text[];
  /** Other news of the same days. */
  passed: Text[];
}

function dot({ terms, values }: Vector, weights: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < terms.length; i++) sum += values[i]! * weights[terms[i]!]!;
  return sum;
}

export class Interests {
  private readonly table = new TermTable();
  private readonly rarity: Float32Array;
  private readonly examples: Record<'liked' | 'lowered', Vector[]>;
  private readonly weights: Record<'liked' | 'lowered', Float32Array>;
  /** For each term, the last text that had it, so that a text counts it once. */
  private readonly lastText: number[] = [];
  private texts = 0;

  constructor({ liked, lowered, passed }: Examples) {
    const terms = [liked, lowered, passed].map((texts) => texts.map((text) => this.termsOf(text, 'add')));
    const counts = new Float32Array(this.table.terms.length);
    for (const own of terms.flat()) for (const term of own) counts[term]!++;
    this.rarity = counts.map((count) => 1 + Math.log((1 + this.texts) / (1 + count)));
    const [up = [], down = [], rest = []] = terms.map((lists) => lists.map((own) => this.weighed(own)));
    this.examples = { liked: up, lowered: down };
    this.weights = { liked: this.fit(up, [...rest, ...down]), lowered: this.fit(down, [...rest, ...up]) };
  }

  /** In logits, each near 0 for ordinary news. */
  score(text: Text): Record<'liked' | 'lowered', number> {
    const vector = this.weighed(this.termsOf(text, 'find'));
    return { liked: dot(vector, this.weights.liked), lowered: dot(vector, this.weights.lowered) };
  }

  /** The place of the example that a text is most like. */
  nearest(text: Text, kind: 'liked' | 'lowered'): number {
    const { terms, values } = this.weighed(this.termsOf(text, 'find'));
    const spread = new Float32Array(this.rarity.length);
    terms.forEach((term, i) => (spread[term] = values[i]!));
    const likeness = this.examples[kind].map((example) => dot(example, spread));
    return likeness.indexOf(Math.max(...likeness));
  }

  private termsOf(text: Text, lookUp: 'add' | 'find'): number[] {
    const [terms, number] = [[] as number[], ++this.texts];
    forEachTermOfArticle(text, (hash) => {
      const term = this.table[lookUp](hash);
      if (term < 0 || this.lastText[term] === number) return;
      this.lastText[term] = number;
      terms.push(term);
    });
    return terms;
  }

  private weighed(terms: number[]): Vector {
    const values = new Float32Array(terms.length);
    let squares = 0;
    for (let i = 0; i < terms.length; i++) squares += (values[i] = this.rarity[terms[i]!]!) ** 2;
    const scale = 1 / Math.sqrt(squares);
    for (let i = 0; i < terms.length; i++) values[i]! *= scale;
    return { terms: new Int32Array(terms), values };
  }

  /** Takes a wanted example and another by turns, so that a few stars weigh as much as all the rest. */
  private fit(wanted: Vector[], others: Vector[]): Float32Array {
    const weights = new Float32Array(this.rarity.length);
    let bias = 0;
    const learn = (vector: Vector, target: number) => {
      const step = STEP * (target - 1 / (1 + Math.exp(-bias - dot(vector, weights))));
      for (let i = 0; i < vector.terms.length; i++) weights[vector.terms[i]!]! += step * vector.values[i]!;
      bias += 0.1 * step;
    };
    for (let turn = 0; turn < EPOCHS * wanted.length; turn++) {
      learn(wanted[turn % wanted.length]!, 1);
      if (others.length > 0) learn(others[(turn * 7919) % others.length]!, 0);
    }
    return weights;
  }
}
