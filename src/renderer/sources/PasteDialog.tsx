import { useTranslation } from 'react-i18next';
import type { ImportResult } from '../../shared/importing';
import { Field } from '../common/fields';
import { FormDialog } from '../common/FormDialog';
import { api } from '../common/service';

export function PasteDialog({
  text,
  onDone,
  onClose,
}: {
  text: string;
  onDone: (result: ImportResult) => void;
  onClose: () => void;
}) {
  const { t } = useTranslation();
  return (
    <FormDialog
      title={t('import.paste')}
      submit={t('import.action')}
      onClose={onClose}
      onSubmit={(fields) => api.importText({ text: fields.text!, source: fields.source! }).then(onDone)}
    >
      <Field label={t('import.text')} hint={t('import.pasteHint')}>
        <textarea name="text" rows={10} defaultValue={text} required autoFocus />
      </Field>
      <Field label={t('filters.source')}>
        <input name="source" defaultValue={t('import.pasted')} required />
      </Field>
    </FormDialog>
  );
}
