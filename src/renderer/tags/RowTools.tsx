import { Pencil, Trash2 } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Button } from '../common/Button';
import { change, offerUndo } from '../common/changes';

export function RowTools({ name, onEdit, remove }: { name: string; onEdit: () => void; remove: () => Promise<void> }) {
  const { t } = useTranslation();
  return (
    <td className="number narrow">
      <Button variant="quiet" icon={Pencil} aria-label={t('edit', { name })} onPress={onEdit} />
      <Button
        variant="quiet"
        icon={Trash2}
        aria-label={`${t('delete')} ${name}`}
        onPress={() => change(() => remove().then(() => offerUndo(t('deleted', { name }))))}
      />
    </td>
  );
}
