import { Brain, FlaskConical } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { api, useAction, useJob } from '../common/service';
import { useTraining } from '../models/use-training';

/** Strips under the toolbar, for a library that is not yet at work. */
export function NextStep({ overview: { reviewed, activeModel, hasSample } }: { overview: Overview }) {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const train = useTraining();
  const training = useJob('train') !== undefined;
  const removeSample = useAction(() => api.removeSample({}));

  function startTraining() {
    train({});
    go({ view: 'models' });
  }

  return (
    <>
      {!activeModel && !training && (
        <div className="strip accent">
          <Brain size={16} aria-hidden />
          <p>{reviewed > 0 ? t('next.train', { count: reviewed }) : t('next.needTags')}</p>
          {reviewed > 0 && (
            <Button variant="primary" onPress={startTraining}>
              {t('models.train')}
            </Button>
          )}
        </div>
      )}
      {hasSample && (
        <div className="strip">
          <FlaskConical size={16} aria-hidden />
          <p>{t('next.sample')}</p>
          <Button variant="quiet" onPress={() => removeSample()}>
            {t('next.removeSample')}
          </Button>
        </div>
      )}
    </>
  );
}
