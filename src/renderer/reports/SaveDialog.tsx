import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ReportSetup } from '../../shared/reports';
import { Check, Field } from '../common/fields';
import { FormDialog } from '../common/FormDialog';
import { api, useCall } from '../common/service';

interface Props {
  setup: ReportSetup;
  /** The saved report whose options are being changed, which is replaced with no question. */
  own?: string;
  suggested: string;
  onSaved: (name: string) => void;
  onClose: () => void;
}

export function SaveDialog({ setup, own, suggested, onSaved, onClose }: Props) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState(suggested);
  const name = typed.trim();
  const taken = useCall('savedReports', {}).data?.find((report) => report.name === name && name !== own);
  return (
    <FormDialog
      title={t('reports.save')}
      submit={taken && t('reports.replace')}
      danger={Boolean(taken)}
      onSubmit={() => api.saveReport({ name, ...setup }).then(() => onSaved(name))}
      onClose={onClose}
    >
      <Field label={t('name')} hint={t('reports.saveHint')}>
        <input value={typed} maxLength={200} required autoFocus onChange={({ target }) => setTyped(target.value)} />
      </Field>
      {taken && (
        <>
          <p className="note" role="alert">
            {t('reports.replaceHint', { query: taken.setup.query || t('lists.all') })}
          </p>
          <Check key={name} label={t('reports.replaceIt', { name })} required />
        </>
      )}
    </FormDialog>
  );
}
