// The contract of an evidence source. Each gives the ranker a few numbers, its clues, for an article and a tag.
import type { EvidenceName } from '../../../../shared/models';
import type { Lexicon } from '../../../ml/text/lexicon';
import type { Article } from '../../kinds/articles';
import type { Arrays } from '../../nn/training/arrays';

export interface Lesson {
  articles: Article[];
  /** Articles of which nothing is known but that they lack a tag or two. */
  rejections: Pick<Article, 'vector' | 'cells'>[];
  labels: string[];
  lexicon: Lexicon;
  seed: number;
  /** In a fine-tuning: what this source stored in the parent, and the place there of each label, or -1. */
  parent?: { arrays: Arrays; labels: number; places: number[] };
}

/** Fills one row of `clues` for each of its clues, with a number for each label. `margins` are the SVMs'. */
export type Witness = (vector: Int32Array, clues: Float32Array[], margins: Float32Array) => void;

export interface Source {
  name: EvidenceName;
  /** What a unit of each clue adds to a logit before the ranker has learned anything. */
  clues: Record<string, number>;
  /** Whether it stores something of each article, so that a model for a colleague must do without it. */
  isPrivate?: boolean;
  learn(lesson: Lesson): Arrays;
  load(arrays: Arrays, model: { labels: number; lexicon: Lexicon }): Witness;
}

/** A count for each label, which starts from the parent's. */
export const inheritedCounts = ({ labels, parent }: Lesson, name: string) =>
  Float32Array.from(labels, (_, label) => parent?.arrays[name]!.values[parent.places[label]!] ?? 0);

/** A parent's counts hold the other articles already. */
export const freshArticles = ({ articles }: Lesson) => articles.filter(({ isFresh }) => isFresh);
