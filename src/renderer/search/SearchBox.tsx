import { Search } from 'lucide-react';
import { useId, useState, type KeyboardEvent, type RefObject } from 'react';
import { flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { notifyFailure } from '../common/notices';
import { api } from '../common/service';
import { useCompletions, type Completion } from './use-completions';
import './search.css';

const MOST_TYPED_CHARACTERS = 1000;

interface Props {
  ref: RefObject<HTMLInputElement | null>;
  value: string;
  onChange: (value: string) => void;
}

/** Enter and Escape hand the keys back to the list. The arrows and Tab choose among the completions. */
export function SearchBox({ ref, value, onChange }: Props) {
  const { t } = useTranslation();
  const id = useId();
  const [caret, setCaret] = useState<number>();
  const [chosen, setChosen] = useState(-1);
  const completions = useCompletions(value, caret);

  function offer({ selectionStart, selectionEnd }: HTMLInputElement) {
    setCaret(selectionStart === selectionEnd ? selectionEnd! : undefined);
    setChosen(-1);
  }

  function accept({ text, caret: place }: Completion) {
    flushSync(() => onChange(text));
    ref.current!.setSelectionRange(place, place);
    offer(ref.current!);
  }

  /** Letters that find nothing as a word were meant as a name's pinyin. */
  async function completePinyin(): Promise<void> {
    const [first] = completions;
    if (!first?.isByPinyin || (await api.search({ query: value, limit: 1 })).length > 0) return;
    if (ref.current?.value === value) onChange(first.text);
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    const { key, shiftKey, nativeEvent, currentTarget } = event;
    const completion = completions[key === 'Tab' && !shiftKey && value ? Math.max(0, chosen) : chosen];
    // While an input method is composing, the keys are its own.
    if (nativeEvent.isComposing) return;
    if (completion && (key === 'Enter' || key === 'Tab')) accept(completion);
    else if (completions.length > 0 && key === 'ArrowDown') setChosen((chosen + 1) % completions.length);
    else if (chosen >= 0 && key === 'ArrowUp') setChosen(chosen - 1);
    else if (['Enter', 'Escape', 'ArrowDown'].includes(key)) currentTarget.blur();
    else return;
    if (key === 'Enter' && !completion) completePinyin().catch(notifyFailure);
    event.preventDefault();
  }

  return (
    <div className="search-box">
      <Search size={15} aria-hidden />
      <input
        ref={ref}
        type="search"
        aria-label={t('search.label')}
        aria-autocomplete="list"
        aria-controls={id}
        aria-activedescendant={completions[chosen] && `${id}-${chosen}`}
        placeholder={t('search.placeholder')}
        spellCheck={false}
        maxLength={MOST_TYPED_CHARACTERS}
        value={value}
        onChange={({ target }) => (onChange(target.value), offer(target))}
        onFocus={({ target }) => offer(target)}
        onClick={({ currentTarget }) => offer(currentTarget)}
        onBlur={() => setCaret(undefined)}
        onKeyDown={onKeyDown}
      />
      <div
        id={id}
        className="popover"
        role="listbox"
        aria-label={t('search.completions')}
        hidden={completions.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {completions.map((completion, i) => (
          <div key={i} id={`${id}-${i}`} role="option" aria-selected={i === chosen} onClick={() => accept(completion)}>
            <span className="clipped">{completion.label}</span>
            <small>{completion.hint}</small>
          </div>
        ))}
      </div>
    </div>
  );
}
