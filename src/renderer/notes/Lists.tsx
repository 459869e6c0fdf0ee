// What stands beside the preview in place of the editor.
import { Highlighter, SearchX } from 'lucide-react';
import { useDeferredValue, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigation } from '../app/navigation';
import { keysOf } from '../commands/registry';
import { EmptyState } from '../common/EmptyState';
import { dateAndTime, languageOf } from '../common/format';
import { useCall } from '../common/service';
import { EVERYTHING } from '../inbox/filter';
import { HighlightList } from './HighlightList';

const MOST_SHOWN = 200;

function useSearchBox(label: string) {
  const [query, setQuery] = useState('');
  const box = (
    <input
      type="search"
      autoFocus
      aria-label={label}
      placeholder={label}
      maxLength={200}
      value={query}
      onChange={({ target }) => setQuery(target.value)}
    />
  );
  return { box, wanted: { query: useDeferredValue(query), limit: MOST_SHOWN } };
}

export function PastNotes({ open, onOpen }: { open?: number; onOpen: (note: number) => void }) {
  const { t } = useTranslation();
  const { box, wanted } = useSearchBox(t('note.searchPast'));
  const notes = useCall('notes', wanted).data;
  return (
    <div className="note-list">
      {box}
      {notes?.length === 0 && <EmptyState icon={SearchX} title={t('note.noneFound')} />}
      {notes?.map(({ id, title, sentAt, events, line }) => (
        <button key={id} className="past-note" aria-current={id === open} onClick={() => onOpen(id)}>
          <b className="clipped">{title}</b>
          <span className="hint">
            {sentAt ? dateAndTime(sentAt) : t('note.draft')} · {t('note.events', { count: events })}
          </span>
          <span className="clipped hint" lang={languageOf(line)}>
            {line}
          </span>
        </button>
      ))}
    </div>
  );
}

export function AllHighlights() {
  const { t } = useTranslation();
  const { show } = useNavigation();
  const { box, wanted } = useSearchBox(t('passages.search'));
  const highlights = useCall('highlights', wanted).data;
  return (
    <div className="note-list">
      {box}
      {highlights?.length === 0 ? (
        <EmptyState
          icon={Highlighter}
          title={t('passages.none')}
          text={t('passages.hint', { key: keysOf('highlight')[0] })}
        />
      ) : (
        <HighlightList highlights={highlights ?? []} onOpen={(article) => show(EVERYTHING, article)} />
      )}
    </div>
  );
}
