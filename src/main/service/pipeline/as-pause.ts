import { Problem, messageOf } from '../../../shared/problem';

/** For a wait that follows a change. "Cancelled" would say that the change had not been made. */
export function asPause(error: unknown): never {
  throw messageOf(error).code === 'cancelled' ? new Problem('taggingPaused') : error;
}
