import { useTranslation } from 'react-i18next';
import type { Api } from '../../shared/contract';
import { useNavigation } from '../app/navigation';
import { notify } from '../common/notices';
import { api, useAction, useCall } from '../common/service';

export function useTraining() {
  const { t } = useTranslation();
  const { go } = useNavigation();
  return useAction(async (options: Parameters<Api['train']>[0]) => {
    const { tagged } = await api.train(options);
    go({ model: undefined });
    notify('success', t('models.done') + (tagged > 0 ? t('import.tagged', { count: tagged }) : ''));
  });
}

/** Trains as the active model was trained. */
export function useRetraining() {
  const train = useTraining();
  const active = useCall('models', {}).data?.find((model) => model.active);
  // A file of word vectors may be read only when it has just been chosen.
  const { wordVectors: _, ...settings } = active?.settings ?? {};
  return () => train({ kind: active?.kind, settings });
}
