import { t } from 'i18next';
import { useNavigation } from '../app/navigation';
import { EVERYTHING } from './filter';

/** Gives a notice the action that lists what has come since a moment. */
export function useShowArrivals() {
  const { show } = useNavigation();
  return (since: number) => ({
    label: t('inbox.showArrivals'),
    run: () => show({ ...EVERYTHING, text: `arrived:${new Date(since).toISOString()}` }),
  });
}
