import { z } from 'zod';
import type { Message } from './messages';

export const BACKENDS = ['cuda', 'webgpu', 'cpu', 'wasm'] as const;
export type BackendName = (typeof BACKENDS)[number];

export interface Device {
  backend: BackendName;
  device: string;
  gpu: boolean;
}

/** How fast a backend trained a small network on this computer. */
export interface Timing extends Device {
  articlesPerSecond: number;
  /** Whether other programs were using the processor meanwhile. */
  busy: boolean;
  timedAt: string;
}

export interface Diagnosis extends Device {
  /** The backends that cannot be used, each with why it is out and what would fix it. */
  unavailable: { backend: BackendName; reason: Message }[];
  /** Of the others, fastest first. */
  timings: Timing[];
}

/** How much work `auto` may do. `thorough` is another name for `balanced`. */
export const BUDGETS = ['quick', 'balanced', 'thorough'] as const;
export type Budget = (typeof BUDGETS)[number];

/** The models that come with Tagwire, for English and for Chinese. */
export const STARTERS = ['starter-en', 'starter-zh'];

/** The id of the model that learns as the analyst goes. */
export const LEARNING_MODEL = 'learning';
/** `pinned` while a model that the analyst chose is in use. */
export type LearningStatus = 'on' | 'off' | 'pinned';

export const DEFAULT_SEED = 1;
export const DEFAULT_TAIL_BELOW = 100;

/** A fraction, or null where it was not measured. */
const figure = z.number().nullable();
/** A 95% interval. */
const interval = z.tuple([z.number(), z.number()]).nullable();

const labelMetrics = z.object({
  name: z.string(),
  trainCount: z.number(),
  support: z.number(),
  precision: figure,
  recall: figure,
  f1: figure,
  precisionInterval: interval,
  recallInterval: interval,
  f1Interval: interval,
});
export type LabelMetrics = z.infer<typeof labelMetrics>;

export const metricsSchema = z.object({
  articles: z.number(),
  tailBelow: z.number(),
  microPrecision: figure,
  microRecall: figure,
  microF1: figure,
  macroPrecision: figure,
  macroRecall: figure,
  macroF1: figure,
  tailMacroF1: figure,
  /** Where every test article has exactly one tag. */
  accuracy: figure.optional(),
  labels: z.array(labelMetrics),
});
export type Metrics = z.infer<typeof metricsSchema>;

/** One point of the learning curves. The F1 figures are on validation articles. */
export const epochSchema = z.object({ epoch: z.number(), loss: z.number(), microF1: figure, macroF1: figure });
export type Epoch = z.infer<typeof epochSchema>;

/** The sources of evidence that `auto` may have. */
export const EVIDENCE = [
  'words',
  'centroids',
  'keywords',
  'names',
  'labelGraph',
  'neighbours',
  'network',
  'encoder',
] as const;
export type EvidenceName = (typeof EVIDENCE)[number];

/** How far average precision on held-out articles falls without each source. */
export const worthSchema = z.partialRecord(z.enum(EVIDENCE), z.number());
export type Worth = z.infer<typeof worthSchema>;

export const settingsSchema = z.record(z.string(), z.union([z.string(), z.number()]));
export type Settings = z.infer<typeof settingsSchema>;

export interface KindDescription {
  kind: string;
  isDefault: boolean;
  /** Whether it uses a pretrained encoder. */
  encoder?: 'needed' | 'tried';
  presets: Record<string, Settings>;
  /** The values of each setting that has only a few. */
  choices: Record<string, string[]>;
}

export interface ModelSummary {
  id: string;
  kind: string;
  createdAt: string;
  active: boolean;
  backend: BackendName;
  device: string;
  seconds: number;
  /** Of the engine's process. */
  peakMegabytes: number;
  seed: number;
  /** The model that it was fine-tuned from. */
  parent?: string;
  /** Where no training here made it. A starter's or an imported model's metrics are from where it was trained. */
  origin?: 'starter' | 'imported' | 'learning';
  settings: Settings;
  trainArticles: number;
  history: Epoch[];
  /** On the test split as it stood when the model was trained. */
  metrics: Metrics;
  worth?: Worth;
  notes: Message[];
}

export interface Progress {
  phase:
    | 'fetching'
    | 'reading'
    | 'saving'
    | 'preparing'
    | 'firstModel'
    | 'downloading'
    | 'encoding'
    | 'wordVectors'
    | 'learning'
    | 'measuring'
    | 'baseline'
    | 'tagging'
    | 'writing';
  /** Of this phase. */
  fraction?: number;
  /** An upper bound, since training may stop early. */
  secondsLeft?: number;
  /** In a comparison: which run this is, from 1. */
  run?: { place: number; count: number };
  history?: Epoch[];
  notes?: Message[];
}

export interface TagResult {
  model: string;
  /** Articles that were scored, and those of them that got a suggestion. */
  articles: number;
  tagged: number;
}

export interface Prediction {
  id: string;
  labels: string[];
  scores: Record<string, number>;
}
