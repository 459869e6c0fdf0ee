import { useTranslation } from 'react-i18next';
import type { Api } from '../../shared/contract';
import { useNavigation } from '../app/navigation';
import { notify } from '../common/notices';
import { api, useAction } from '../common/service';

export function useTraining() {
  const { t } = useTranslation();
  const { go } = useNavigation();
  return useAction(async (options: Parameters<Api['train']>[0]) => {
    const { tagged } = await api.train(options);
    go({ model: undefined });
    notify('success', t('models.done') + (tagged > 0 ? t('import.tagged', { count: tagged }) : ''));
  });
}
