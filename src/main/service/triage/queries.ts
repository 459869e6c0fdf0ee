import type { Library } from '../../library/db/library';
import { listRows } from '../../library/triage/rows';
import { overview } from './overview';

/** These run on a query thread. */
export const triageQueries = (library: Library) => ({
  rows: listRows.bind(null, library),
  overview: overview.bind(null, library),
});
