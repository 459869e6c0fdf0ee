import { z } from 'zod';
import type {
  Comparison,
  Cooccurrence,
  Estimates,
  Evaluation,
  Influence,
  Quality,
  TagHistory,
  TagQuality,
} from '../quality';
import { queryText, tagName as tag } from '../triage';
import { path, takes } from './declare';
import { model } from './models';

const tailBelow = z.int().min(1).optional();

export const qualityCalls = {
  evaluate: takes({ model, tailBelow }).gives<Evaluation>(),
  estimateQuality: takes({ model }).gives<Estimates>(),
  /** Adds to the tags' histories, if the model is the one in use. */
  quality: takes({ model, tailBelow }).gives<Quality>(),
  /** Notes that its mistakes have been seen. */
  tagQuality: takes({ model, tag }).gives<TagQuality>(),
  mistakesShown: takes({ keys: z.array(z.int()) }).gives<void>(),
  /** Draws stories at random for the model in use. Deciding the tag on them is what answers the check. */
  startSpotCheck: takes({ tag }).gives<number[]>(),
  /** Undecided stories that might have either tag. */
  storiesBetween: takes({ tag, other: tag }).gives<number[]>(),
  tagHistory: takes({ tag }).gives<TagHistory>(),
  setThreshold: takes({ model, tag, shift: z.number().min(-16).max(16) }).gives<void>(),
  compareModels: takes({ model, other: z.string().min(1), tailBelow }).gives<Comparison>(),
  /** A table of every tag as CSV, or a model card as PDF or HTML. With `other`, the CSV is of the comparison. */
  exportQuality: takes({
    file: path,
    model,
    other: model,
    tailBelow,
    language: z.enum(['en', 'zh']).default('en'),
  }).gives<{ file: string }>(),

  /** Among the articles that a model learned from, or else those that match. */
  cooccurrence: takes({
    model,
    query: queryText.default(''),
    suggestions: z.boolean().default(false),
  }).gives<Cooccurrence>(),
  /** Null if the active model has no label graph. */
  influences: takes({ article: z.int(), tag }).gives<Influence[] | null>(),
};
