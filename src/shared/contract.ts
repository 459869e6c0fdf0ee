import { z } from 'zod';
import {
  DATE_ORDERS,
  MOST_TAG_CHARACTERS,
  SPLITS,
  type Article,
  type ImportCounts,
  type SkippedRow,
  type TagCount,
} from './articles';
import type { Message } from './messages';
import {
  BACKENDS,
  DEFAULT_SEED,
  settingsSchema,
  type Diagnosis,
  type KindDescription,
  type Metrics,
  type ModelSummary,
  type Progress,
} from './models';
import { MOST_QUERY_CHARACTERS } from './query/parse';

export interface Overview {
  folder: string;
  timeZone: string;
  articles: number;
  reviewed: number;
  /** Articles with a suggestion that nobody has decided on. */
  suggested: number;
  hasSample: boolean;
  /** Whether training would now learn from the sample news. */
  learnsFromSample: boolean;
  activeModel: string | null;
}

export interface ImportResult extends ImportCounts {
  skipped: SkippedRow[];
  /** Columns that were not recognised, and so not imported. */
  unusedColumns: string[];
  /** How many of the imported articles the active model suggested a tag for. */
  tagged: number;
  notes: Message[];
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

export const JOB_KINDS = ['import', 'train', 'tag', 'export'] as const;

/** At most one of each kind runs at a time. */
export interface Job extends Progress {
  kind: (typeof JOB_KINDS)[number];
}

/** Declares a call: `takes(its arguments).gives<its result>()`. */
export const takes = <Shape extends z.ZodRawShape>(shape: Shape) => ({
  gives: <Result>() => ({ input: z.strictObject(shape) }) as { input: z.ZodObject<Shape>; result?: [Result] },
});

export type Declarations = Record<string, { input: z.ZodType; result?: [unknown] }>;

export type ApiOf<Calls extends Declarations> = {
  [Name in keyof Calls]: (input: z.input<Calls[Name]['input']>) => Promise<NonNullable<Calls[Name]['result']>[0]>;
};

const path = z.string().min(1);
const query = z.string().max(MOST_QUERY_CHARACTERS).default('');
const article = z.int();
const tag = z.string().trim().min(1).max(MOST_TAG_CHARACTERS);
/** A model's id or a model file. The active model if absent. */
const model = z.string().min(1).optional();

/** Every call of the service. The window and the command line have no other way in. */
export const contract = {
  overview: takes({}).gives<Overview>(),
  setTimeZone: takes({ zone: z.string() }).gives<void>(),

  tags: takes({}).gives<TagCount[]>(),
  /** The keys of the matching articles, newest first. */
  search: takes({ query, limit: z.int().min(0).optional() }).gives<number[]>(),
  articles: takes({ keys: z.array(article).max(1000) }).gives<Article[]>(),
  decide: takes({ article, tag, verdict: z.enum(['confirm', 'reject', 'undecide']) }).gives<void>(),
  review: takes({ article, reviewed: z.boolean(), confirm: z.array(tag).default([]) }).gives<void>(),
  markRead: takes({ article }).gives<void>(),

  importFiles: takes({
    files: z.array(path).min(1),
    split: z.enum(SPLITS).optional(),
    timeZone: z.string().optional(),
    dateOrder: z.enum(DATE_ORDERS).optional(),
  }).gives<ImportResult>(),
  /** `language` is that of the tags. The articles come in both. */
  importSample: takes({ language: z.enum(['en', 'zh']) }).gives<ImportResult>(),
  removeSample: takes({}).gives<void>(),
  exportArticles: takes({ query, file: path }).gives<{ file: string; articles: number }>(),

  modelKinds: takes({}).gives<KindDescription[]>(),
  /** Newest first. */
  models: takes({}).gives<ModelSummary[]>(),
  train: takes({
    kind: z.string().optional(),
    settings: settingsSchema.default({}),
    seed: z
      .int()
      .min(0)
      .max(2 ** 32 - 1)
      .default(DEFAULT_SEED),
    backend: z.enum(BACKENDS).optional(),
  }).gives<ModelSummary & { tagged: number }>(),
  activateModel: takes({ model: z.string() }).gives<TagResult>(),
  evaluate: takes({ model, tailBelow: z.int().min(1).optional() }).gives<Metrics & { model: string }>(),
  tag: takes({ model }).gives<TagResult>(),
  predict: takes({ file: path, model }).gives<Prediction[]>(),
  doctor: takes({}).gives<Diagnosis>(),

  jobs: takes({}).gives<Job[]>(),
  cancel: takes({ kind: z.enum(JOB_KINDS) }).gives<void>(),
} satisfies Declarations;

export type Api = ApiOf<typeof contract>;

export type ServiceEvent = { type: 'jobs'; jobs: Job[] } | { type: 'changed' };
