import { useCall } from '../common/service';

/** How many matching stories name each company. Undefined until that is known. */
export function useStoryCounts(query = '') {
  const counts = useCall('tallies', { query }).data?.companies;
  return counts && new Map(counts);
}
