import { useEffect, useRef, useState, type KeyboardEvent } from 'react';
import { NOTE_LIMITS } from '../../shared/notes';
import { change } from '../common/changes';
import { languageOf } from '../common/format';
import { queryClient } from '../common/service';

interface Props {
  className: string;
  label: string;
  placeholder?: string;
  value: string;
  /** Enter then goes on to the next text. */
  isOneLine?: boolean;
  takesFocus?: boolean;
  /** `continued` is false for the first change since the focus came. */
  save: (text: string, continued: boolean) => Promise<void>;
}

/** Laying the page out again costs more than a key should, so the preview waits for a pause. */
const PAUSE_MS = 200;
let refresh: ReturnType<typeof setTimeout> | undefined;

function refreshSoon(): void {
  clearTimeout(refresh);
  refresh = setTimeout(() => {
    for (const name of ['note', 'notes']) void queryClient.invalidateQueries({ queryKey: [name] });
  }, PAUSE_MS);
}

/** Moves the focus to the next or the previous of the editor's texts that match. */
export function focusBeside(from: Element, selector: string, step: 1 | -1): void {
  const texts = Array.from(from.closest('.note-editor')!.querySelectorAll('textarea'));
  const others = step > 0 ? texts : texts.reverse();
  const next = others.slice(others.indexOf(from as HTMLTextAreaElement) + 1).find((text) => text.matches(selector));
  next?.focus();
  next?.setSelectionRange(next.value.length, next.value.length);
}

/** A text that is saved as it is typed. What was typed stays on the screen until the library has it too. */
export function SavedText({ className, label, placeholder = label, value, isOneLine, takesFocus, save }: Props) {
  const [typed, setTyped] = useState<string>();
  const element = useRef<HTMLTextAreaElement>(null);
  const editing = useRef<{ unsaved?: string; continued: boolean }>({ continued: false });
  useEffect(() => {
    if (takesFocus) element.current?.focus();
  }, [takesFocus]);

  /** Keys that come during one save share the next. A save that fails is tried again then, or when the focus goes. */
  function saveTyped() {
    const edit = editing.current;
    if (edit.unsaved === undefined) return;
    change(async () => {
      const { unsaved } = edit;
      if (unsaved === undefined) return;
      await save(unsaved, edit.continued);
      edit.continued = true;
      if (edit.unsaved === unsaved) edit.unsaved = undefined;
      refreshSoon();
    });
  }

  function onChange(text: string) {
    setTyped(text);
    editing.current.unsaved = text;
    saveTyped();
  }

  /** The library's text takes over again, since an undo may change it from now on. */
  function onBlur() {
    const edit = editing.current;
    if (typed === undefined) return;
    saveTyped();
    change(async () => {
      edit.continued = false;
      await queryClient.invalidateQueries({ queryKey: ['note'] });
      if (edit.unsaved === undefined) setTyped((latest) => (latest === typed ? undefined : latest));
    });
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') event.currentTarget.blur();
    if (!isOneLine || event.key !== 'Enter' || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    focusBeside(event.currentTarget, 'textarea', 1);
  }

  const shown = typed ?? value;
  return (
    <textarea
      ref={element}
      className={className}
      aria-label={label}
      placeholder={placeholder}
      lang={shown ? languageOf(shown) : undefined}
      rows={1}
      maxLength={isOneLine ? NOTE_LIMITS.line : NOTE_LIMITS.text}
      value={shown}
      onChange={({ target }) => onChange(isOneLine ? target.value.replaceAll('\n', ' ') : target.value)}
      onKeyDown={onKeyDown}
      onBlur={onBlur}
    />
  );
}
