import { hash } from 'node:crypto';
import {
  FIGURES,
  type Experiment,
  type ExperimentRow,
  type Figure,
  type Spread,
  type Variant,
} from '../../../shared/experiments';
import type { Message } from '../../../shared/messages';
import type { BackendName, Settings } from '../../../shared/models';
import type { Library } from '../../library/db/library';
import { getSetting, setSetting } from '../../library/db/settings';

export type Result = Record<Figure | 'seconds', number | null>;

export interface ExperimentState {
  /** `resolved` is every setting, so two ways of saying the same share their results. */
  variants: (Variant & { resolved: Settings })[];
  seeds: number[];
  backend?: BackendName;
  /** The fingerprint of the articles that all the results are from. */
  data: string;
  /** By run. They outlast the comparison that asked for them, until the articles change. */
  results: Record<string, Result>;
  failures: Record<string, Message>;
}

const runName = ({ kind, resolved }: ExperimentState['variants'][number], seed: number) =>
  `run-${hash('sha1', JSON.stringify([kind, resolved, seed])).slice(0, 16)}`;

export function storedExperiment(library: Library): ExperimentState | undefined {
  const json = getSetting(library, 'experiment');
  return json ? (JSON.parse(json) as ExperimentState) : undefined;
}

export const storeExperiment = (library: Library, state: ExperimentState) =>
  setSetting(library, 'experiment', JSON.stringify(state));

/** Seed by seed, so that runs share their word vectors, and every row soon has a figure. */
export const runsLeft = ({ variants, seeds, results, failures }: ExperimentState) =>
  seeds
    .flatMap((seed) => variants.map((variant) => ({ variant, seed, name: runName(variant, seed) })))
    .filter(({ name }) => !results[name] && !failures[name]);

function spreadOf(figures: (number | null)[]): Spread | null {
  const values = figures.filter((figure) => figure !== null);
  if (values.length === 0) return null;
  const mean = values.reduce((a, b) => a + b) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, spread: values.length > 1 ? Math.sqrt(squares / (values.length - 1)) : null };
}

export function tableOf(state: ExperimentState): Experiment {
  const rows = state.variants.map((variant): ExperimentRow => {
    const seeds = state.seeds.filter((seed) => state.results[runName(variant, seed)]);
    const results = seeds.map((seed) => state.results[runName(variant, seed)]!);
    const figures = [...FIGURES, 'seconds' as const].map((figure) => [
      figure,
      spreadOf(results.map((result) => result[figure])),
    ]);
    return {
      kind: variant.kind,
      settings: variant.settings,
      seeds,
      ...(Object.fromEntries(figures) as Record<Figure | 'seconds', Spread | null>),
      failure: state.seeds.map((seed) => state.failures[runName(variant, seed)]).find(Boolean),
    };
  });
  return { rows, seeds: state.seeds, left: runsLeft(state).length };
}
