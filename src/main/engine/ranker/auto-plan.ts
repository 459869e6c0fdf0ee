// What `auto` trains for a budget. It depends on counts alone and never on the clock, so that a seed repeats.
import type { Budget } from '../../../shared/models';
import type { Random } from '../../../shared/random';
import { foldsOf, withEnoughValidation } from '../kinds/hold-out';
import type { FitJob } from '../kinds/kind';

/** On fewer articles a network has nothing to add to the linear model. */
const LEAST_FOR_NETWORKS = 100;
/** Below this, a tenth of the articles is too few to judge a blend by. */
const CROSS_VALIDATE_BELOW = 1500;
const FOLDS = { balanced: 3, thorough: 5 };

export function networksFor(budget: Budget, articles: number): number {
  if (budget === 'quick' || articles < LEAST_FOR_NETWORKS) return 0;
  return budget === 'balanced' && articles >= CROSS_VALIDATE_BELOW ? 1 : FOLDS[budget];
}

export type Part = Pick<FitJob<unknown>, 'train' | 'valid' | 'whole'>;

/** A lone network ends by learning from what judged it. Several are each judged by a fold that the others learn from. */
export function partsFor(networks: number, { train, valid }: Part, random: Random): Part[] {
  const whole = train.concat(valid);
  if (networks === 1) return [{ ...withEnoughValidation({ train, valid }, random), whole }];
  const folds = networks > 0 ? foldsOf(whole, networks, random) : [];
  return Array.from({ length: networks }, (_, fold) => ({
    train: whole.filter((_example, i) => folds[i] !== fold),
    valid: whole.filter((_example, i) => folds[i] === fold),
  }));
}
