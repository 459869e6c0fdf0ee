import { useMutation } from '@tanstack/react-query';
import { CircleCheck, Ellipsis, NotebookPen, Send, Stamp, WandSparkles } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { composeNote, isPrinted } from '../../shared/note-page/compose';
import { useNavigation } from '../app/navigation';
import { keysOf, labelOf, useCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { change, offerUndo } from '../common/changes';
import { EmptyState } from '../common/EmptyState';
import { Switch } from '../common/fields';
import { dateAndTime } from '../common/format';
import { MenuButton } from '../common/MenuButton';
import { notify } from '../common/notices';
import { api, inTurn, useCall, useJob } from '../common/service';
import { currentLanguage } from '../locales';
import { AllHighlights, PastNotes } from './Lists';
import { NoteEditor } from './NoteEditor';
import { NotePreview } from './NotePreview';
import { SendDialog } from './SendDialog';
import { TemplateDialog } from './TemplateDialog';
import './notes.css';

const PANES = ['write', 'past', 'highlights'] as const;

export function NoteView() {
  const { t } = useTranslation();
  const { place, go } = useNavigation();
  const [pane, setPane] = useState<(typeof PANES)[number]>('write');
  const [dialog, setDialog] = useState<'send' | 'template'>();
  const [focused, setFocused] = useState<number>();
  const { data: note } = useCall('note', { note: place.note });
  const { data: template } = useCall('noteTemplate', {});
  const { data: sentWith } = useCall('noteTemplate', note?.sentAt ? { note: note.id } : null);
  const isNewsComing = [useJob('import'), useJob('refresh')].some(Boolean);
  const letterhead = sentWith ?? template;
  const page = useMemo(() => note && letterhead && composeNote(note, letterhead), [note, letterhead]);

  /** Does something that may make another note the draft, and shows that one. */
  const toDraft = (work: () => Promise<unknown>) => async () => {
    await work();
    go({ note: undefined });
    setPane('write');
  };
  const { mutate: writeFirstDraft, isPending: isDrafting } = useMutation({
    mutationFn: toDraft(async () => {
      await inTurn('changes', async () => {});
      const { added } = await api.draftNote({ language: currentLanguage() });
      if (added > 0) offerUndo(t('note.added', { count: added }));
      else notify('success', t('note.nothingToAdd'));
    }),
  });
  const firstDraft = () => writeFirstDraft();
  const start = () => change(toDraft(() => api.startNote({ language: currentLanguage() })));
  const reopen = () => change(toDraft(() => api.reopenNote({ note: note!.id })));
  const remove = () =>
    change(
      toDraft(() => api.deleteNote({ note: note!.id }).then(() => offerUndo(t('deleted', { name: page?.title })))),
    );
  const send = note ? () => setDialog('send') : undefined;
  useCommands({ firstDraft: !isDrafting && firstDraft, write: send });

  if (note === undefined) return <div className="page" />;
  const draftButton = (variant: 'primary' | 'plain') => (
    <Button variant={variant} icon={WandSparkles} isDisabled={isDrafting} onPress={firstDraft}>
      {isDrafting ? t(isNewsComing ? 'note.waitingForNews' : 'working') : labelOf('firstDraft')}
    </Button>
  );
  const printed = note?.items.filter(isPrinted) ?? [];
  const isDraft = note !== null && !note.sentAt;
  const writing = isDraft ? (
    <NoteEditor key={note.id} note={note} onFocus={setFocused} />
  ) : (
    <EmptyState
      icon={note ? CircleCheck : NotebookPen}
      title={note ? t('note.sentAt', { when: dateAndTime(note.date) }) : t('note.empty')}
      text={t(note ? 'note.sentHint' : 'note.emptyHint', { key: keysOf('addToNote')[0] })}
    >
      <div className="actions">
        {draftButton('primary')}
        <Button onPress={note ? reopen : start}>{t(note ? 'note.reopen' : 'note.startBlank')}</Button>
      </div>
    </EmptyState>
  );
  const more: ([string, () => void] | false)[] = [
    [t('note.startBlank'), start],
    note !== null && !isDraft && [t('note.reopen'), reopen],
    note !== null && [t('note.delete'), remove],
  ];
  return (
    <>
      <div className="toolbar">
        <h1>{t('note.heading')}</h1>
        <Switch
          label={t('note.heading')}
          options={PANES.map((name) => [name, t(`note.panes.${name}`)])}
          value={pane}
          onChange={setPane}
        />
        <span className="hint">
          {note &&
            `${isDraft ? t('note.savedDraft') : t('note.sentAt', { when: dateAndTime(note.date) })} · ${t('note.events', { count: printed.length })}`}
        </span>
        {isDraft && draftButton('plain')}
        <Button icon={Stamp} onPress={() => setDialog('template')}>
          {t('template.open')}
        </Button>
        <span title={keysOf('write')[0]}>
          <Button variant={isDraft ? 'primary' : 'plain'} icon={Send} isDisabled={!send} onPress={send}>
            {t(note?.sentAt ? 'sending.again' : 'sending.open')}
          </Button>
        </span>
        <MenuButton
          variant="quiet"
          icon={Ellipsis}
          aria-label={t('more')}
          items={more.filter((own) => own !== false)}
        />
      </div>
      <div className="note-panes">
        <div className="note-side">
          {pane === 'write' && writing}
          {pane === 'past' && <PastNotes open={note?.id} onOpen={(id) => go({ note: id })} />}
          {pane === 'highlights' && <AllHighlights />}
        </div>
        {page && <NotePreview page={page} followed={printed.findIndex(({ id }) => id === focused)} />}
      </div>
      {dialog === 'send' && note && <SendDialog note={note} onClose={() => setDialog(undefined)} />}
      {dialog === 'template' && template && <TemplateDialog template={template} onClose={() => setDialog(undefined)} />}
    </>
  );
}
