import { useNavigation } from '../app/navigation';
import { useCall } from '../common/service';

/** Every model, and the one that the analyst is looking at. */
export function useShownModel() {
  const { place } = useNavigation();
  const models = useCall('models', {}).data;
  return { models, shown: models?.find(({ id }) => id === place.model) ?? models?.find(({ active }) => active) };
}
