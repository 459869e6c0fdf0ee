import type { insightCalls } from '../../../shared/contract/insights';
import type { HandlersOf } from '../../../shared/serve';
import type { Context } from '../runtime/context';

export const insightHandlers = (_context: Context): HandlersOf<typeof insightCalls> => ({});
