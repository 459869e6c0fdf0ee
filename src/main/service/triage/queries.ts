import type { Library } from '../../library/db/library';
import { overview } from './overview';

/** These run on a query thread. */
export const triageQueries = (library: Library) => ({
  overview: overview.bind(null, library),
});
