import { Heading, Plus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { noteTitle } from '../../shared/note-page/compose';
import type { Note, NoteItem } from '../../shared/notes';
import { keysOf } from '../commands/registry';
import { Button } from '../common/Button';
import { change } from '../common/changes';
import { Select } from '../common/fields';
import { api } from '../common/service';
import { LANGUAGES } from '../locales';
import { ItemEditor } from './ItemEditor';
import { SavedText, focusBeside } from './SavedText';

/** `onFocus` is told which event has the focus, or that the title or summary has. */
export function NoteEditor({ note, onFocus }: { note: Note; onFocus: (item?: number) => void }) {
  const { t } = useTranslation();
  const [added, setAdded] = useState<number>();
  const add = (kind: NoteItem['kind'], before?: number) =>
    change(async () => setAdded((await api.addNoteItem({ note: note.id, kind, before })).item));
  const isMac = keysOf('write')[0]?.startsWith('⌘');
  return (
    <div className="note-editor">
      <header
        onFocus={() => onFocus()}
        onKeyDown={({ key, ctrlKey, metaKey, target }) =>
          key === 'ArrowDown' && (ctrlKey || metaKey) && focusBeside(target as Element, '.view', 1)
        }
      >
        <SavedText
          className="title"
          label={t('reports.title')}
          placeholder={noteTitle({ ...note, title: '' })}
          value={note.title}
          isOneLine
          save={(title, continued) => api.editNote({ note: note.id, title, continued })}
        />
        <Select
          aria-label={t('note.language')}
          options={[
            ['en', LANGUAGES.en],
            ['zh', LANGUAGES.zh],
          ]}
          value={note.language}
          onChange={(language) => change(() => api.editNote({ note: note.id, language }))}
        />
        <SavedText
          className="summary"
          label={t('note.summary')}
          placeholder={t('note.summaryHint')}
          value={note.summary}
          takesFocus
          save={(summary, continued) => api.editNote({ note: note.id, summary, continued })}
        />
      </header>
      <ol>
        {note.items.map((item) => (
          <ItemEditor
            key={item.id}
            note={note}
            item={item}
            takesFocus={item.id === added}
            onFocus={() => item.kind === 'event' && onFocus(item.id)}
            onAddSection={(before) => add('section', before)}
          />
        ))}
      </ol>
      <div className="actions">
        <Button variant="quiet" icon={Heading} onPress={() => add('section')}>
          {t('note.addSection')}
        </Button>
        <Button variant="quiet" icon={Plus} onPress={() => add('event')}>
          {t('note.addOwn')}
        </Button>
      </div>
      <p className="hint">
        {t('note.addHint', { key: keysOf('addToNote')[0] })}{' '}
        {t('note.keysHint', { mod: isMac ? '⌘' : 'Ctrl', alt: isMac ? '⌥' : 'Alt' })}
      </p>
    </div>
  );
}
