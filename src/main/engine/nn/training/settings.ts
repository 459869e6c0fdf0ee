import { z } from 'zod';

export const wholeNumber = (least: number, most: number) => z.coerce.number().int().min(least).max(most);

/** What the optimiser and the epochs go by. */
export const learningSettings = z.object({
  epochs: z.union([z.literal('auto'), wholeNumber(1, 1000)], 'expected auto, or a whole number from 1 to 1000'),
  patience: wholeNumber(1, 1000),
  refitEpochs: wholeNumber(0, 100),
  batchSize: wholeNumber(1, 1024),
  learningRate: z.coerce.number().positive().max(1),
  /** With more steps an epoch than this, the rate falls by the root of their ratio. 0 for never. */
  slowAboveSteps: wholeNumber(0, 1_000_000),
  dropout: z.coerce.number().min(0).max(0.9),
  averaging: z.coerce.number().min(0).max(1),
  repeatBelow: wholeNumber(0, 100_000),
});
export type LearningSettings = z.infer<typeof learningSettings>;

/** Which words are read, and where their vectors come from. */
export const wordSettings = z.object({
  maxTokens: wholeNumber(1, 5000),
  leastArticles: wholeNumber(1, 100),
  stopWords: z.enum(['keep', 'drop']),
  wordVectors: z.string(),
  vectorSize: wholeNumber(4, 1024),
});
export type WordSettings = z.infer<typeof wordSettings>;
