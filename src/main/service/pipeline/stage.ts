import type { BasicContext } from '../runtime/basic-context';
import type { QueryContext } from '../runtime/query-context';

/** One thing that is worked out about an article. library/pipeline/triggers.ts says when it is due. */
export interface Stage<Change extends { key: number } = { key: number }> {
  /** Articles a batch. In a sweep, a stage with larger batches is taken to be quicker, and goes first. */
  batchSize: number;
  /** Whether it must wait just now. */
  isDeferred?(context: BasicContext): boolean;
  prepare?(context: BasicContext, keys: number[]): Promise<void>;
  /** Runs on a query thread, and gives what has to be written. In a sweep, `scopes` say what has changed. */
  compute(context: QueryContext, keys: number[], scopes?: string[]): Change[] | Promise<Change[]>;
  /** Runs in a transaction. */
  write(context: BasicContext, change: Change): void;
  /** What to write for an article that could not be computed. */
  fallback?(key: number): Change;
}
