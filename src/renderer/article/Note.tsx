import { useEffect, useRef, type KeyboardEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { Article } from '../../shared/articles';
import { MOST_NOTE_CHARACTERS } from '../../shared/triage';
import { change } from '../common/changes';
import { api } from '../common/service';
import type { Triage } from './use-triage';

/** Enter is a new line. It saves however the editing ends: by a key, a click elsewhere, or the window closing. */
function Editor({ article: { key, note }, onDone }: { article: Article; onDone: () => void }) {
  const { t } = useTranslation();
  const unsaved = useRef<string>(null);

  useEffect(() => {
    function save() {
      const text = unsaved.current;
      unsaved.current = null;
      if (text !== null) change(() => api.act({ target: { keys: [key] }, action: { type: 'note', text } }));
    }
    const listening = new AbortController();
    for (const type of ['blur', 'beforeunload']) window.addEventListener(type, save, { signal: listening.signal });
    return () => {
      listening.abort();
      save();
    };
  }, [key]);

  function onKeyDown(event: KeyboardEvent) {
    if (
      event.nativeEvent.isComposing ||
      !(event.key === 'Escape' || (event.key === 'Enter' && (event.ctrlKey || event.metaKey)))
    )
      return;
    event.preventDefault();
    event.stopPropagation();
    onDone();
  }

  return (
    <textarea
      className="analyst-note"
      autoFocus
      aria-label={t('reader.note')}
      placeholder={t('reader.noteHint')}
      maxLength={MOST_NOTE_CHARACTERS}
      defaultValue={note}
      onFocus={({ target }) => target.setSelectionRange(target.value.length, target.value.length)}
      onChange={({ target }) => (unsaved.current = target.value)}
      onKeyDown={onKeyDown}
      // Back from another program, the analyst types on, and the letters must not be shortcuts.
      onBlur={({ target }) => document.activeElement !== target && onDone()}
    />
  );
}

export function Note({ article, triage }: { article: Article; triage: Triage }) {
  if (triage.isNoting) return <Editor article={article} onDone={triage.stopNoting} />;
  return (
    article.note && (
      <button className="analyst-note" onClick={triage.commands.writeNote}>
        {article.note}
      </button>
    )
  );
}
