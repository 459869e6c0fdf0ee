import { STARTERS, type ModelSummary } from './models';

export interface ListedModel extends ModelSummary {
  /** Set when its parent is deleted, if all that the parent knew was learned in this library. */
  parentWasOwn?: boolean;
}

export type StoredSummary = Omit<ListedModel, 'active'>;

/** Whether a model holds knowledge from outside the library, which a training from nothing would lose. */
export function isFromElsewhere(models: ListedModel[], id?: string): boolean {
  if (id === undefined) return false;
  const model = models.find((other) => other.id === id);
  return !model || model.origin !== undefined || (!model.parentWasOwn && isFromElsewhere(models, model.parent));
}

/** The starters work as a pair, so both are in use when one is the active model. */
export const isInUse = (id: string, active = '') =>
  id === active || (STARTERS.includes(id) && STARTERS.includes(active));
