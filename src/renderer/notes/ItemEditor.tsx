import { Ellipsis, GripVertical, X } from 'lucide-react';
import { useState, type DragEvent, type KeyboardEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { blockOf, moveAfter, moveByOne, type Move } from '../../shared/note-order';
import type { Note, NoteItem } from '../../shared/notes';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { change, offerUndo } from '../common/changes';
import { languageOf, shortTime } from '../common/format';
import { MenuButton } from '../common/MenuButton';
import { api } from '../common/service';
import { EVERYTHING } from '../inbox/filter';
import { SavedText, focusBeside } from './SavedText';

const DRAGGED = 'application/x-tagwire-item';

interface Props {
  note: Note;
  item: NoteItem;
  takesFocus: boolean;
  onFocus: () => void;
  onAddSection: (before: number) => void;
}

/** One event of a note, or one section's heading. */
export function ItemEditor({ note, item, takesFocus, onFocus, onAddSection }: Props) {
  const { t } = useTranslation();
  const { show } = useNavigation();
  const [isDropTarget, setIsDropTarget] = useState(false);
  const { id, kind, quotes, article, source, published, sentBefore } = item;
  const isEvent = kind === 'event';

  /** The order is read when the move's turn comes, so that quick keys each move it one further. */
  const move = (plan: (items: NoteItem[]) => Move | undefined) =>
    change(async () => {
      const planned = plan((await api.note({ note: note.id }))?.items ?? []);
      if (planned) await api.moveNoteItems(planned);
    });
  const step = (by: 1 | -1) => move((items) => moveByOne(items, id, by));
  const remove = () => change(() => api.removeNoteItem({ item: id }).then(() => offerUndo(t('note.removed'))));

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const { key, altKey, ctrlKey, metaKey, shiftKey, target, currentTarget } = event;
    const by = key === 'ArrowDown' ? 1 : key === 'ArrowUp' ? -1 : 0;
    if (!(target instanceof HTMLTextAreaElement) || event.nativeEvent.isComposing) return;
    if (by && altKey) step(by);
    else if (by && (ctrlKey || metaKey)) focusBeside(target, '.view, .summary', by);
    else if (key === 'Backspace' && (ctrlKey || metaKey) && shiftKey) {
      (currentTarget.nextElementSibling ?? currentTarget.previousElementSibling)?.querySelector('textarea')?.focus();
      remove();
    } else return;
    event.preventDefault();
  }

  function onDrag(event: DragEvent) {
    if (!event.dataTransfer.types.includes(DRAGGED)) return;
    event.preventDefault();
    event.stopPropagation();
    setIsDropTarget(event.type === 'dragover');
    const dragged = Number(event.dataTransfer.getData(DRAGGED));
    if (event.type === 'drop') move((items) => moveAfter(items, dragged, id));
  }

  const text = (field: 'headline' | 'facts' | 'view', label: string, placeholder?: string) => (
    <SavedText
      className={field}
      label={label}
      placeholder={placeholder}
      value={item[field]}
      isOneLine={field === 'headline'}
      takesFocus={takesFocus && field === 'headline'}
      save={(typed, continued) => api.editNoteItem({ item: id, [field]: typed, continued })}
    />
  );
  const otherSections = note.items.filter(
    (other) => isEvent && other.kind === 'section' && other.headline && !blockOf(note.items, other.id).includes(id),
  );
  const actions: ([string, () => void] | false)[] = [
    [t('note.moveUp'), () => step(-1)],
    [t('note.moveDown'), () => step(1)],
    ...otherSections.map((section): [string, () => void] => [
      t('note.moveTo', { name: section.headline }),
      () => move((items) => moveAfter(items, id, blockOf(items, section.id).at(-1)!)),
    ]),
    [t('note.sectionAbove'), () => onAddSection(id)],
    article !== null && [t('note.read'), () => show(EVERYTHING, article)],
    [t(isEvent ? 'note.remove' : 'note.removeSection'), remove],
  ];
  return (
    <li
      className={`note-item ${kind}${isDropTarget ? ' drop-target' : ''}`}
      onFocus={onFocus}
      onKeyDown={onKeyDown}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <span
        className="grip"
        draggable
        onDragStart={({ dataTransfer, currentTarget }) => {
          dataTransfer.setData(DRAGGED, String(id));
          dataTransfer.setDragImage(currentTarget.parentElement!, 0, 0);
        }}
      >
        <GripVertical size={14} aria-hidden />
      </span>
      <div>
        {text('headline', t(isEvent ? 'note.headline' : 'note.sectionName'))}
        {isEvent && text('facts', t('note.facts'))}
        {quotes.map((quote) => (
          <blockquote key={quote.text} lang={languageOf(quote.text)}>
            <p>{quote.text}</p>
            <Button
              variant="quiet"
              icon={X}
              aria-label={t('note.removeQuote')}
              onPress={() =>
                change(() => api.editNoteItem({ item: id, quotes: quotes.filter((own) => own !== quote) }))
              }
            />
          </blockquote>
        ))}
        {isEvent && text('view', t('note.view'), t('note.viewHint'))}
        {source && (
          <p className="hint">
            {source} {published && shortTime(published)}{' '}
            {sentBefore && <span className="badge warn">{t('note.sentBefore', { when: shortTime(sentBefore) })}</span>}
          </p>
        )}
      </div>
      <MenuButton
        variant="quiet"
        icon={Ellipsis}
        aria-label={t('more')}
        items={actions.filter((own) => own !== false)}
      />
    </li>
  );
}
