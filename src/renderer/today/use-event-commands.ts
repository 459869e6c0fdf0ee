import { t } from 'i18next';
import { useCommands } from '../commands/registry';
import { change, offerUndo } from '../common/changes';
import { api } from '../common/service';
import { useAddToNote } from '../notes/use-add-to-note';

export type EventCommand = 'star' | 'addToNote' | 'less' | 'archive';

/** Offers the keys that act on an event, and returns the same for buttons. `onAct` is called before the change is made. */
export function useEventCommands(key: number | undefined, onAct: () => void): Record<EventCommand, () => void> {
  // A mark is read again when its turn comes, so that two quick presses undo each other.
  const toggle = (mark: 'read' | 'starred' | 'archived' | 'lowered') => () => {
    onAct();
    change(async () => {
      const [row] = await api.eventRows({ keys: key === undefined ? [] : [key] });
      if (!row) return;
      const on = !row[mark];
      if (mark === 'lowered') await api.lessLikeThis({ key: row.key, on });
      else await api.act({ target: { keys: [row.key], events: true }, action: { type: 'mark', mark, on } });
      if (on && (mark === 'lowered' || mark === 'archived')) offerUndo(t(`front.${mark}`));
    });
  };
  const commands = {
    star: toggle('starred'),
    archive: toggle('archived'),
    read: toggle('read'),
    less: toggle('lowered'),
  };
  useCommands(key === undefined ? {} : commands);
  return { ...commands, addToNote: useAddToNote(key === undefined ? undefined : { keys: [key] }) };
}
