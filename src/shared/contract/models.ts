import { z } from 'zod';
import type { EncoderChoice, EncoderTimes } from '../encoders';
import { variantSchema, type Experiment } from '../experiments';
import type { ListedModel } from '../model-list';
import { BACKENDS, DEFAULT_SEED, settingsSchema } from '../models';
import type { Budget, Diagnosis, KindDescription, ModelSummary, Prediction, TagResult } from '../models';
import { path, takes } from './declare';

/** A model's id or a model file. The active model if absent. */
export const model = z.string().min(1).optional();
const seed = z
  .int()
  .min(0)
  .max(2 ** 32 - 1);
const backend = z.enum(BACKENDS).optional();

export const modelCalls = {
  modelKinds: takes({}).gives<KindDescription[]>(),
  /** Newest first. */
  models: takes({}).gives<ListedModel[]>(),
  train: takes({
    kind: z.string().optional(),
    /** A model to fine-tune. */
    from: model,
    /** Leaves the active model in use if it does better on validation articles. */
    unlessWorse: z.boolean().optional(),
    /** The same if the new model is clearly worse, lacks most of its tags, or is of another kind and cannot be compared. */
    cautiously: z.boolean().optional(),
    settings: settingsSchema.default({}),
    seed: seed.default(DEFAULT_SEED),
    backend,
  }).gives<ModelSummary & { tagged: number }>(),
  activateModel: takes({ model: z.string() }).gives<TagResult>(),
  /** Whether the app learns from each decision. Turning it on lets go of a model that the analyst chose. */
  setLearning: takes({ on: z.boolean() }).gives<void>(),
  /** Also takes its suggestions away, and turns learning off. */
  stopUsingModel: takes({}).gives<void>(),
  /** Deletes all of them, or none. `keptForBackups` are those whose files stay while a backup lists them. */
  deleteModels: takes({ models: z.array(z.string().min(1)).min(1) }).gives<{
    deleted: string[];
    keptForBackups: string[];
  }>(),
  exportModel: takes({ file: path, model }).gives<{ file: string }>(),
  importModel: takes({ file: path }).gives<ModelSummary>(),
  /** About how many seconds `auto` would take here. Null with nothing to learn from. */
  estimate: takes({}).gives<Record<Budget, number> | null>(),
  encoders: takes({}).gives<EncoderChoice[]>(),
  /** A name on the hub, which is downloaded, a folder, or `none`. */
  useEncoder: takes({ name: z.string().min(1) }).gives<void>(),
  /** About how many seconds `lbgcn` would take here with each encoder. */
  estimateEncoders: takes({}).gives<EncoderTimes | null>(),
  /** The last comparison, as far as it has come. */
  experiment: takes({}).gives<Experiment | null>(),
  runExperiment: takes({
    variants: z.array(variantSchema).min(1).max(100),
    seeds: z
      .array(seed)
      .min(1)
      .max(100)
      .default([DEFAULT_SEED])
      .transform((seeds) => [...new Set(seeds)]),
    backend,
  }).gives<Experiment>(),
  resumeExperiment: takes({}).gives<Experiment>(),
  tag: takes({ model }).gives<TagResult>(),
  predict: takes({ file: path, model }).gives<Prediction[]>(),
  /** Times the backends that need it, or with `again` all of them. */
  doctor: takes({ again: z.boolean().default(false) }).gives<Diagnosis>(),
};
