import { createContext, use } from 'react';

export type View = 'inbox' | 'models' | 'quality' | 'settings';

/** What the inbox shows: a state, tags that must all be there, and what was typed. */
export interface Filter {
  state: string;
  tags: string[];
  text: string;
}

export const EVERYTHING: Filter = { state: '', tags: [], text: '' };

export interface Place {
  view: View;
  filter: Filter;
  /** The model that Models and Quality show. The active one if absent. */
  model?: string;
}

export const Navigation = createContext<{ place: Place; go: (change: Partial<Place>) => void } | null>(null);

export const useNavigation = () => use(Navigation)!;
