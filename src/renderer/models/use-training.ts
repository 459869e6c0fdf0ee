import { useTranslation } from 'react-i18next';
import type { Api } from '../../shared/contract';
import { isFromElsewhere } from '../../shared/model-list';
import { useNavigation } from '../app/navigation';
import { notify } from '../common/notices';
import { api, useAction, useCall } from '../common/service';
import { translateMessage } from '../locales';

export function useTraining() {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const activate = useAction((model: string) => api.activateModel({ model }));
  return useAction(async (options: Parameters<Api['train']>[0]) => {
    const { id, active, tagged, notes } = await api.train({ ...options, cautiously: true });
    go({ model: active ? undefined : id });
    if (active) notify('success', t('models.done') + (tagged > 0 ? t('import.tagged', { count: tagged }) : ''));
    // It stays, since the analyst may be away when a training ends.
    else notify('error', translateMessage(notes.at(-1)!), { label: t('models.useAnyway'), run: () => activate(id) });
  });
}

/** Trains as the active model was trained. One that holds knowledge from elsewhere is fine-tuned, which keeps it. */
export function useRetraining() {
  const train = useTraining();
  const models = useCall('models', {}).data ?? [];
  const active = models.find((model) => model.active);
  // A file of word vectors may be read only when it has just been chosen.
  const { wordVectors: _, ...settings } = active?.settings ?? {};
  return () =>
    train({
      ...(isFromElsewhere(models, active?.id) ? { from: active!.id } : { kind: active?.kind, settings }),
      unlessWorse: active?.origin !== 'learning',
    });
}
