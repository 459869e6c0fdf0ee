import { useState } from 'react';
import type { Listing } from '../../shared/triage';
import { notifyFailure } from '../common/notices';
import { api, inTurn } from '../common/service';

interface State {
  keys: Set<number>;
  /** After "select all", the matching rows that were not loaded, until they are known. */
  rest?: Promise<number[]>;
}

const NOTHING: State = { keys: new Set() };

function toggled(keys: Set<number>, key: number): Set<number> {
  const next = new Set(keys);
  if (!next.delete(key)) next.add(key);
  return next;
}

/** The selected rows of a list: those that were there when they were selected, whatever matches later. */
export function useSelection(listing: Listing) {
  const [{ keys, rest }, setState] = useState(NOTHING);
  const [own, setOwn] = useState(listing);
  if (own !== listing) {
    setOwn(listing);
    setState(NOTHING);
  }

  function selectAll(shown: number[]) {
    const loaded = new Set(shown);
    const others = inTurn('changes', () => api.rows({ ...listing, sort: 'newest', shown })).then((rows) =>
      rows.keys.filter((key) => !loaded.has(key)),
    );
    const settle = (next: (old: Set<number>) => State) =>
      setState((old) => (old.rest === others ? next(old.keys) : old));
    setState({ keys: loaded, rest: others });
    others.then(
      (more) => settle((old) => ({ keys: new Set([...old, ...more]) })),
      (error: unknown) => (settle(() => NOTHING), notifyFailure(error)),
    );
  }

  return {
    keys,
    isComplete: !rest,
    allKeys: async () => [...keys, ...((await rest) ?? [])],
    select: (some: number[]) => setState({ keys: new Set(some) }),
    selectAll,
    toggle: (key: number) => setState((old) => ({ ...old, keys: toggled(old.keys, key) })),
  };
}

export type Selection = ReturnType<typeof useSelection>;
