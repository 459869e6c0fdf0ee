import { z } from 'zod';
import { BERT, FREEZINGS, MINI_LM } from '../../../shared/encoders';
import { learningSettings, wholeNumber, wordSettings } from '../nn/training/settings';

export const lbgcnSettings = learningSettings.extend({
  ...wordSettings.shape,
  encoder: z.string().min(1),
  frozenLayers: z.union([z.enum(FREEZINGS), wholeNumber(0, 100)], 'expected none, half, all or a whole number'),
  encoderRate: z.union(
    [z.literal('auto'), z.coerce.number().positive().max(0.1)],
    'expected auto, or a rate up to 0.1',
  ),
  maxPieces: wholeNumber(4, 512),
  hiddenWidth: wholeNumber(4, 1024),
  epsilon: z.coerce.number().min(0).max(1),
  window: wholeNumber(2, 100),
  edges: z.enum(['tfidfw', 'tfidf']),
  labelEmbedding: z.enum(['on', 'off']),
  labelThreshold: z.coerce.number().min(0).max(1),
});
export type LbgcnSettings = z.infer<typeof lbgcnSettings>;

const paper: LbgcnSettings = {
  encoder: BERT,
  frozenLayers: 'none',
  epochs: 10,
  patience: 10,
  refitEpochs: 0,
  batchSize: 32,
  learningRate: 1e-3,
  encoderRate: 1e-5,
  slowAboveSteps: 0,
  dropout: 0.5,
  averaging: 0,
  repeatBelow: 0,
  maxPieces: 128,
  maxTokens: 300,
  leastArticles: 5,
  stopWords: 'drop',
  wordVectors: '',
  vectorSize: 100,
  hiddenWidth: 200,
  epsilon: 0.7,
  window: 20,
  edges: 'tfidfw',
  labelEmbedding: 'on',
  labelThreshold: 0.7,
};

const tuned: LbgcnSettings = {
  ...paper,
  encoder: MINI_LM,
  epochs: 'auto',
  patience: 3,
  refitEpochs: 1,
  learningRate: 1e-2,
  encoderRate: 'auto',
  repeatBelow: 50,
  maxPieces: 64,
  maxTokens: 200,
  leastArticles: 3,
};

export const lbgcnPresets = { default: tuned, paper };

export function frozenCount(frozen: LbgcnSettings['frozenLayers'], layers: number): number {
  if (typeof frozen === 'number') return Math.min(frozen, layers);
  return { none: 0, half: Math.floor(layers / 2), all: layers }[frozen];
}

/** An encoder has learned most of its task in a few hundred steps. The layers above it need more, which are cheap when it is frozen. */
const AUTO = { tuned: { steps: 300, least: 2, most: 20 }, frozen: { steps: 2000, least: 5, most: 60 } };

export function epochsFor({ epochs, batchSize }: LbgcnSettings, articles: number, allFrozen = false): number {
  if (epochs !== 'auto') return epochs;
  const { steps, least, most } = AUTO[allFrozen ? 'frozen' : 'tuned'];
  return Math.min(most, Math.max(least, Math.ceil((steps * batchSize) / articles)));
}

/** Wider encoders need gentler steps. */
export const encoderRateFor = ({ encoderRate }: LbgcnSettings, width: number) =>
  encoderRate === 'auto' ? Math.min(1e-3, 1e-4 * (384 / width) ** 1.5) : encoderRate;
