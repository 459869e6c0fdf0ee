import { t } from 'i18next';
import { useState } from 'react';
import { useCommands } from '../commands/registry';
import { change, offerUndo } from '../common/changes';
import { api, useCall } from '../common/service';

/** The flashes of a row's event, and the one that the reader shows: the row's own, until another is chosen. */
export function useFlashes(row: number | undefined, isEvent: boolean, onSplit?: () => void) {
  const keys = useCall('eventFlashes', isEvent && row ? { key: row } : null, { fresh: true }).data ?? [];
  const updates = useCall('eventUpdates', keys.length > 1 ? { article: row! } : null, { fresh: true }).data ?? [];
  const [chosen, setChosen] = useState<number>();
  const open = keys.includes(chosen!) ? chosen : row;
  if (chosen !== undefined && chosen !== open) setChosen(undefined);

  function split(key: number) {
    change(async () => {
      await api.splitEvent({ keys: [key] });
      offerUndo(t('event.splitDone'));
    });
    onSplit?.();
  }

  const move = (step: number) => () => setChosen(keys.at((keys.indexOf(open!) + step) % keys.length));
  useCommands(keys.length > 1 ? { nextFlash: move(1), previousFlash: move(-1), split: () => split(open!) } : {});
  return { keys, updates, open, choose: setChosen, split };
}

export type Flashes = ReturnType<typeof useFlashes>;
