import type { z } from 'zod';
import type { Message } from '../../../shared/messages';
import type { Epoch, Progress, Settings, Worth } from '../../../shared/models';
import type { Logits, ScoredExamples, TokenizedExample } from '../../ml/examples';
import type { Tokens } from '../../ml/text/tokenize';

export interface StoredArray {
  shape: number[];
  values: Float32Array | Int32Array;
}

/** All that a trained model needs to score, besides its settings. */
export interface Parameters {
  vocabulary: string[];
  arrays: Record<string, StoredArray>;
}

/** The model that a fine-tuning starts from. */
export interface Parent extends Parameters {
  labels: number;
  /** For each of the job's labels, its place among the parent's, or -1. */
  places: number[];
}

export type Caches = Record<'wordVectors' | 'articleVectors', string>;

export interface FitJob<S> {
  settings: S;
  seed: number;
  labels: string[];
  /** What the analyst wrote about each label. */
  descriptions?: string[];
  train: TokenizedExample[];
  /** May be empty. */
  valid: TokenizedExample[];
  /** For a network whose articles have been parted already: what it learns from at the end. */
  whole?: TokenizedExample[];
  unlabelled: Tokens[];
  parent?: Parent;
  /** In a fine-tuning: the keys of the articles that are new to the parent, or corrected. */
  fresh?: Set<number>;
  /** Where the encoder that the settings name lies. */
  encoderFolder?: string;
  /** Takes a model of the kind `linear` that was fitted on the way. */
  onBaseline?: (fit: Fit, settings: Settings) => Promise<void>;
  /** Takes the model that the budget `quick` would give, which can be used until the training ends. */
  onQuickModel?: (fit: Fit) => Promise<void>;
  /** Where a long training keeps its state, and picks it up after a failure. */
  checkpointFile: string;
  /** Files that spare work from one training to the next. */
  caches?: Caches;
  /** Also lets the process hear that its parent has gone, so long loops must await it. */
  report: (progress: Progress) => Promise<void>;
}

export interface Fit extends Parameters {
  /** Scores of articles that the scoring weights never learned from, for choosing thresholds. */
  heldOut: ScoredExamples;
  history: Epoch[];
  /** Where the kind has set its own thresholds. */
  cuts?: number[];
  /** The share of true tags that the examples seem to have, if the kind looked. */
  completeness?: number;
  notes?: Message[];
  worth?: Worth;
  /** Where a second pass has held out only a few of the articles. */
  firstPass?: Pick<Fit, 'heldOut' | 'cuts'>;
  /** Where the model has a shared form: the same for that. */
  shared?: Pick<Fit, 'heldOut' | 'cuts'>;
}

export interface Scorer {
  score(articles: Tokens[]): Promise<Logits>;
  /** Only with a label graph: the label's logit with each of its strongest incoming edges taken away in turn. */
  withoutEdges?(article: Tokens, label: number): Promise<{ neighbour: number; logit: number }[]>;
  dispose(): void;
}

/** What a kind of model provides. Thresholds, metrics, storage and the settings form are shared. */
export interface Kind<S extends Settings = Settings> {
  settings: z.ZodObject;
  presets: { default: S; paper: S };
  /** Whether its confidences are chances. Otherwise they read 0.5 at the threshold. */
  calibrated?: boolean;
  fit(job: FitJob<S>): Promise<Fit>;
  load(parameters: Parameters, settings: S): Promise<Scorer>;
}
