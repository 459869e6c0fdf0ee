import { useState } from 'react';
import { VIEWS } from '../../shared/bridge';
import { Palette } from '../commands/Palette';
import { useCommands } from '../commands/registry';
import { Shortcuts } from '../commands/Shortcuts';
import { redo, undo } from '../common/changes';
import { useRetraining } from '../models/use-training';
import { useLibraries } from '../settings/Libraries';
import { FeedDialog } from '../sources/FeedDialog';
import { useImport } from '../sources/ImportProvider';
import { useRefresh } from '../sources/use-refresh';
import { TopicsDialog } from '../tags/TopicsDialog';
import { useNavigation } from './navigation';
import { catchUp, useVisits } from './visits';

const DIALOGS = { palette: Palette, shortcuts: Shortcuts, addFeed: FeedDialog, addTopics: TopicsDialog };

/** The commands that work in every view, and their dialogs. */
export function GeneralCommands() {
  const { go } = useNavigation();
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  const startImport = useImport();
  const refresh = useRefresh();
  const retrain = useRetraining();
  const libraries = useLibraries();
  useVisits();
  useCommands({
    ...Object.fromEntries(VIEWS.map((view) => [view, () => go({ view })])),
    undo,
    redo,
    catchUp,
    palette: () => setOpen('palette'),
    shortcuts: () => setOpen('shortcuts'),
    addFeed: () => setOpen('addFeed'),
    addTopics: () => setOpen('addTopics'),
    import: () => startImport('articles'),
    refresh: () => refresh(undefined),
    train: retrain,
    newLibrary: () => libraries.create(),
    openLibrary: () => libraries.open(undefined),
  });
  const Open = open && DIALOGS[open];
  return Open && <Open onClose={() => setOpen(undefined)} />;
}
