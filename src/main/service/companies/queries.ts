import type { QueryContext } from '../runtime/query-context';

/** These run on a query thread. */
export const companyQueries = (_context: QueryContext) => ({});
