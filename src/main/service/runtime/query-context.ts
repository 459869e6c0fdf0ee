import type { ModelCalls } from '../../engine';
import type { Library } from '../../library/db/library';

/** What a query thread has to work with. */
export interface QueryContext {
  library: Library;
  models: ModelCalls;
}
