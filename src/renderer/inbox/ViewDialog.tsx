import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MOST_QUERY_CHARACTERS } from '../../shared/query/parse';
import type { SavedView } from '../../shared/triage';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { change, offerUndo } from '../common/changes';
import { Check, Field } from '../common/fields';
import { FormDialog, type Fields } from '../common/FormDialog';
import { api } from '../common/service';
import { QueryReading } from '../search/QueryReading';
import { EVERYTHING } from './filter';

export function ViewDialog({ view, onClose }: { view: Partial<SavedView>; onClose: () => void }) {
  const { t } = useTranslation();
  const { show } = useNavigation();
  const { id } = view;
  const [query, setQuery] = useState(view.query ?? '');

  async function save({ name = '', notify }: Fields) {
    await api.saveView({ id, name, query, notify: Boolean(notify) });
    show({ ...EVERYTHING, base: query });
  }

  function remove() {
    onClose();
    change(() => api.deleteView({ id: id! }).then(() => offerUndo(t('deleted', { name: view.name }))));
  }

  return (
    <FormDialog
      title={t('commands.saveView')}
      extra={id && <Button onPress={remove}>{t('delete')}</Button>}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label={t('name')}>
        <input name="name" defaultValue={view.name} required autoFocus />
      </Field>
      <Field label={t('query')}>
        <input value={query} maxLength={MOST_QUERY_CHARACTERS} onChange={({ target }) => setQuery(target.value)} />
      </Field>
      <QueryReading text={query} />
      <Check name="notify" label={t('filters.notify')} defaultChecked={view.notify} />
    </FormDialog>
  );
}
