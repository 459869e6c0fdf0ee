import { z } from 'zod';
import type { Message } from './messages';
import { settingsSchema } from './models';

/** One row of a comparison: a kind, with the settings that differ from its defaults. */
export const variantSchema = z.object({ kind: z.string(), settings: settingsSchema.default({}) });
export type Variant = z.infer<typeof variantSchema>;

/** On the test split, as fractions. */
export const FIGURES = ['microF1', 'macroF1', 'tailMacroF1', 'precisionAt1', 'ndcgAt5', 'accuracy'] as const;
export type Figure = (typeof FIGURES)[number];

export interface Spread {
  mean: number;
  /** The standard deviation over seeds. Null for one seed. */
  spread: number | null;
}

export interface ExperimentRow extends Variant, Record<Figure | 'seconds', Spread | null> {
  /** The seeds that have finished. */
  seeds: number[];
  failure?: Message;
}

export interface Experiment {
  rows: ExperimentRow[];
  seeds: number[];
  /** Runs that have yet to be made. */
  left: number;
}

export const describeSettings = ({ settings }: Variant) =>
  Object.entries(settings)
    .map(([name, value]) => `${name}=${value}`)
    .join(', ');

export const formatSpread = (figure: Spread | null) =>
  figure
    ? `${(100 * figure.mean).toFixed(1)}${figure.spread === null ? '' : ` ± ${(100 * figure.spread).toFixed(1)}`}`
    : '–';
