import { useId, useState, type KeyboardEvent } from 'react';
import { Dialog, Modal, ModalOverlay } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import { foldText } from '../../shared/fold-text';
import { useNameRank, type NameRank } from '../search/use-name-rank';
import { languageOf } from './format';

const MOST_SHOWN = 50;

export interface Choice {
  label: string;
  hint?: string;
  run: () => void;
}

interface Props {
  title: string;
  choices: Choice[];
  /** Offers something for typed text that is no choice's label. */
  otherwise?: (text: string) => Choice;
  onClose: () => void;
}

function matching(choices: Choice[], typed: string, rankName: NameRank): Choice[] {
  // A name's own rank knows pinyin.
  const rank = (label: string) =>
    label === typed
      ? 0
      : label.startsWith(typed)
        ? 1
        : typed.split(' ').every((word) => label.includes(word))
          ? 2
          : 3 + rankName([label], typed);
  return choices
    .map((choice) => ({ choice, rank: rank(foldText(choice.label)) }))
    .filter((rated) => rated.rank < Infinity)
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_SHOWN)
    .map(({ choice }) => choice);
}

/** Type to narrow, arrows to move, Enter to choose. */
export function Picker({ title, choices, otherwise, onClose }: Props) {
  const { t } = useTranslation();
  const id = useId();
  const [{ text, index }, setState] = useState({ text: '', index: 0 });
  const typed = foldText(text.trim());
  const shown = matching(choices, typed, useNameRank(choices.some(({ label }) => languageOf(label) !== 'en')));
  if (otherwise && typed && foldText(shown[0]?.label ?? '') !== typed) shown.push(otherwise(text.trim()));

  function choose(choice: Choice | undefined) {
    if (!choice) return;
    onClose();
    choice.run();
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: shown.length - 1 }[event.key];
    // While an input method is composing, these keys are its own.
    if (event.nativeEvent.isComposing || (step === undefined && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step === undefined) choose(shown[index]);
    else setState({ text, index: (index + step) % shown.length || 0 });
  }

  return (
    <ModalOverlay className="overlay top" isOpen isDismissable onOpenChange={onClose}>
      <Modal className="modal picker">
        <Dialog aria-label={title}>
          <input
            autoFocus
            role="combobox"
            aria-label={title}
            aria-expanded
            aria-controls={id}
            aria-activedescendant={shown.length > 0 ? `${id}-${index}` : undefined}
            placeholder={title}
            maxLength={200}
            value={text}
            onChange={({ target }) => setState({ text: target.value, index: 0 })}
            onKeyDown={onKeyDown}
          />
          <div id={id} role="listbox" aria-label={title} hidden={shown.length === 0}>
            {shown.map((choice, i) => (
              <div
                key={i}
                id={`${id}-${i}`}
                ref={
                  i === index
                    ? (row) => {
                        row?.scrollIntoView({ block: 'nearest' });
                      }
                    : undefined
                }
                role="option"
                aria-selected={i === index}
                onClick={() => choose(choice)}
              >
                <span>{choice.label}</span>
                <small>{choice.hint}</small>
              </div>
            ))}
          </div>
          {shown.length === 0 && <p className="hint">{t(otherwise ? 'picker.type' : 'picker.none')}</p>}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
