import { useMemo } from 'react';
import { spellingFinder } from '../../shared/query/spellings';
import type { Finder } from '../article/highlights';
import { useCall } from '../common/service';

/** Finds a query's words in a text, in all their forms. Undefined if it has none. */
export function useSought(query: string): Finder | undefined {
  const sought = useCall('explainQuery', { query }, { fresh: true }).data?.sought;
  return useMemo(() => (sought?.length ? spellingFinder(sought) : undefined), [sought]);
}
