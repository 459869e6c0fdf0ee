import { ImageIcon, Plus, X } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { logoAddress } from '../../shared/note-page/compose';
import { NOTE_LIMITS, type NoteTemplate } from '../../shared/notes';
import { Button } from '../common/Button';
import { Field } from '../common/fields';
import { FormDialog } from '../common/FormDialog';
import { api, useAction } from '../common/service';

export function TemplateDialog({ template, onClose }: { template: NoteTemplate; onClose: () => void }) {
  const { t } = useTranslation();
  const [logo, setLogo] = useState(template.logo);
  const [sections, setSections] = useState(template.sections);
  const chooseLogo = useAction(async () => {
    const [file] = await api.chooseFiles({ kind: 'any' });
    if (file) setLogo(await api.readLogo({ file }));
  });

  const line = (name: 'firm' | 'author' | 'title') => (
    <Field label={t(`template.${name}`)}>
      <input name={name} defaultValue={template[name]} maxLength={NOTE_LIMITS.line} autoFocus={name === 'firm'} />
    </Field>
  );
  const cell = (at: number, name: 'name' | 'query') => (
    <input
      aria-label={t(`template.section.${name}`)}
      placeholder={t(`template.section.${name}`)}
      maxLength={NOTE_LIMITS.line}
      autoFocus={name === 'name' && !sections[at]!.name}
      value={sections[at]![name]}
      onChange={({ target }) => setSections(sections.with(at, { ...sections[at]!, [name]: target.value }))}
    />
  );
  return (
    <FormDialog
      title={t('template.heading')}
      onClose={onClose}
      onSubmit={(fields) =>
        api.saveNoteTemplate({ ...fields, logo, sections: sections.filter(({ name }) => name.trim()) })
      }
    >
      <div className="pair">
        {line('firm')}
        {line('author')}
      </div>
      <div className="pair">
        {line('title')}
        <div className="field">
          <span>{t('template.logo')}</span>
          <div className="actions">
            {logo && <img className="note-logo" src={logoAddress(logo)} alt={t('template.logo')} />}
            {logo ? (
              <Button variant="quiet" icon={X} aria-label={t('template.removeLogo')} onPress={() => setLogo(null)} />
            ) : (
              <Button icon={ImageIcon} onPress={() => chooseLogo()}>
                {t('template.chooseLogo')}
              </Button>
            )}
          </div>
        </div>
      </div>
      <div className="field">
        <span>{t('template.sections')}</span>
        {sections.map((_, at) => (
          <div key={at} className="usual-section">
            {cell(at, 'name')}
            {cell(at, 'query')}
            <Button
              variant="quiet"
              icon={X}
              aria-label={t('note.removeSection')}
              onPress={() => setSections(sections.toSpliced(at, 1))}
            />
          </div>
        ))}
        <div>
          <Button variant="quiet" icon={Plus} onPress={() => setSections([...sections, { name: '', query: '' }])}>
            {t('note.addSection')}
          </Button>
        </div>
        <span className="hint">{t('template.sectionsHint')}</span>
      </div>
      <Field label={t('template.disclaimer')}>
        <textarea name="disclaimer" rows={4} defaultValue={template.disclaimer} maxLength={NOTE_LIMITS.text} />
      </Field>
    </FormDialog>
  );
}
