import { createContext, use } from 'react';
import type { View } from '../../shared/bridge';
import type { Filter } from '../inbox/filter';

export interface Place {
  view: View;
  filter: Filter;
  /** The story that the inbox opens on. */
  article?: number;
  /** The company whose page is shown. */
  company?: number;
  /** The morning note that is open. Today's draft if absent. */
  note?: number;
  /** The query whose timeline Trends shows. */
  trend?: string;
  /** Where “more like this” was asked. */
  back?: Place;
  /** The model that Models, Quality and Graph show. The active one if absent. */
  model?: string;
  /** The tag whose page Quality shows, that the queue is aimed at, or that the graph starts on. */
  tag?: string;
  /** What the next report is made from. `also` are rows that the list kept when they stopped matching. */
  report?: { query: string; keys?: number[]; also?: number[] };
}

export const Navigation = createContext<{ place: Place; go: (change: Partial<Place>) => void } | null>(null);

export function useNavigation() {
  const { place, go } = use(Navigation)!;
  return { place, go, show: (filter: Filter, article?: number) => go({ view: 'inbox', filter, article }) };
}
