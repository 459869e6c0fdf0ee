import type { Position } from 'cytoscape';
import { useDeferredValue, useMemo, useState } from 'react';
import type { Palette } from './colors';
import type { Community } from './communities';
import { elementsOf } from './drawing';
import { forgetPlaces, placesAround, placesFor, savePlaces } from './layout';
import { openingCuts, partOf, visiblePart, type Cuts, type LabelGraph, type TagNode } from './model';
import { overviewElements } from './overview';

export type Level = 'communities' | 'all' | 'rising';

const ONLY_RISING: Cuts = { leastCount: Infinity, leastChance: Infinity };
const NO_CUTS: Cuts = { leastCount: 1, leastChance: 0 };

interface Subject {
  graph: LabelGraph;
  palette: Palette;
  level: Level;
  opened?: Community;
  focus?: TagNode;
}

/** What is drawn of a graph, and where. The overview's tables have every tag and every strong link. */
export function useDrawing({ graph, palette, level, opened, focus }: Subject) {
  const [ownCuts, setOwnCuts] = useState<Partial<Cuts>>({});
  const [arrangements, setArrangements] = useState(0);
  const isOverview = level === 'communities' && !opened && !focus;
  const kind = level === 'communities' ? 'community' : level;

  const part = useMemo(() => (opened && !focus ? partOf(graph, opened) : graph), [graph, opened, focus]);
  const usualCuts = useMemo(() => openingCuts(part), [part]);
  const drawnCuts = useDeferredValue(ownCuts);
  const fixedCuts = isOverview ? NO_CUTS : level === 'rising' && !focus ? ONLY_RISING : undefined;
  const cuts = useMemo(() => fixedCuts ?? { ...usualCuts, ...drawnCuts }, [fixedCuts, usualCuts, drawnCuts]);
  const visible = useMemo(() => visiblePart(part, cuts, focus), [part, cuts, focus]);
  const { places, framing } = useMemo(
    () => ({
      places: isOverview ? undefined : focus ? placesAround(focus, visible) : placesFor(kind, visible),
      framing: [kind, opened?.rank, focus?.name, visible.nodes.length, arrangements].join(),
    }),
    [isOverview, kind, visible, opened, focus, arrangements],
  );
  const elements = useMemo(
    () => (places ? elementsOf(visible, places, palette) : overviewElements(graph, palette)),
    [graph, visible, places, palette],
  );

  return {
    isOverview,
    visible,
    elements,
    framing,
    /** Undefined where they do not apply. */
    cuts: fixedCuts ? undefined : { ...usualCuts, ...ownCuts },
    cut: (change: Partial<Cuts>) => setOwnCuts({ ...ownCuts, ...change }),
    move(name: string, place: Position) {
      places?.set(name, place);
      if (places && !focus) savePlaces(kind, places);
    },
    rearrange: isOverview ? undefined : () => (forgetPlaces(kind), setArrangements(arrangements + 1)),
  };
}
