import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { isInUse } from '../../shared/model-list';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { FormDialog } from '../common/FormDialog';
import { notify } from '../common/notices';
import { api, useCall } from '../common/service';
import { useModelName } from './use-model-name';

/** Shows nothing for a model that is in use. */
export function DeleteModel({ model, iconOnly }: { model: string; iconOnly?: boolean }) {
  const { t } = useTranslation();
  const { place, go } = useNavigation();
  const [asking, setAsking] = useState(false);
  const active = useCall('models', {}).data?.find((other) => other.active);
  const name = useModelName()(model);
  if (isInUse(model, active?.id)) return null;

  async function remove() {
    await api.deleteModels({ models: [model] });
    if (place.model === model) go({ model: undefined });
    notify('success', t('deleted', { name }));
  }
  return (
    <>
      <Button
        variant="quiet"
        icon={Trash2}
        aria-label={iconOnly ? t('models.deleteNamed', { model: name }) : undefined}
        onPress={() => setAsking(true)}
      >
        {!iconOnly && t('delete')}
      </Button>
      {asking && (
        <FormDialog
          title={t('models.deleteTitle', { model: name })}
          submit={t('delete')}
          danger
          onSubmit={remove}
          onClose={() => setAsking(false)}
        >
          <p>{t('models.deleteText')}</p>
          <p className="hint">{t('models.deleteHint')}</p>
        </FormDialog>
      )}
    </>
  );
}
