import { useTranslation } from 'react-i18next';
import { composeNote, noteTitle, sendable } from '../../shared/note-page/compose';
import { mailHtml } from '../../shared/note-page/html';
import { plainText } from '../../shared/note-page/plain-text';
import type { Note } from '../../shared/notes';
import { Check } from '../common/fields';
import { FormDialog, type Fields } from '../common/FormDialog';
import { notify } from '../common/notices';
import { api, inTurn } from '../common/service';

const WAYS = ['pdf', 'docx', 'richText', 'plainText', 'eml', 'html', 'md'] as const;
type Way = (typeof WAYS)[number];
const LAST_WAY = 'noteWay';

export function SendDialog({ note: { id, sentAt }, onClose }: { note: Note; onClose: () => void }) {
  const { t } = useTranslation();
  const last = WAYS.find((way) => way === localStorage.getItem(LAST_WAY)) ?? WAYS[0];

  async function submit(fields: Fields) {
    const [way, send] = [fields.way as Way, Boolean(fields.send)];
    // Whatever the last keys changed belongs in it.
    const note = sendable(await inTurn('changes', () => api.note({ note: id })));
    if (way === 'richText' || way === 'plainText') {
      const page = composeNote(note, await api.noteTemplate({ note: id }));
      await api.copy({ text: plainText(page), ...(way === 'richText' && { html: mailHtml(page) }) });
      if (send) await api.markNoteSent({ note: id });
      notify('success', t('sending.copied'));
    } else {
      const file = await api.chooseExportFile({ format: way, name: noteTitle(note).slice(0, 100) });
      if (!file) return;
      await api.exportNote({ note: id, file, send });
      notify('success', t('export.written', { file }));
    }
    localStorage.setItem(LAST_WAY, way);
  }

  return (
    <FormDialog title={t('sending.title')} submit={t('sending.submit')} onSubmit={submit} onClose={onClose}>
      <div className="ways" role="radiogroup" aria-label={t('reports.format')}>
        {WAYS.map((way) => (
          <label key={way} className="check">
            <input type="radio" name="way" value={way} defaultChecked={way === last} autoFocus={way === last} />
            {t(`sending.ways.${way}`)}
            <span className="hint">{t(`sending.hints.${way}`)}</span>
          </label>
        ))}
      </div>
      {!sentAt && <Check name="send" label={t('sending.mark')} defaultChecked />}
    </FormDialog>
  );
}
