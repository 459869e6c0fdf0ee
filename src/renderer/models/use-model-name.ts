import { useTranslation } from 'react-i18next';
import { modelName } from '../../shared/model-list';
import { fileName } from '../common/format';
import { useCall } from '../common/service';
import { currentLanguage } from '../locales';

/** Gives the name that a model goes by in the window. One that the library does not list has only its id. */
export function useModelName(): (id: string) => string {
  const { t } = useTranslation();
  const models = useCall('models', {}).data ?? [];
  return (id) => {
    const model = models.find((listed) => listed.id === id);
    if (!model) return fileName(id);
    return model.origin === 'starter' ? t(`starters.${id}`, id) : modelName(model, currentLanguage(), models);
  };
}
