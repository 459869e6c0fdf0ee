import { Brain, FlaskConical } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { api, useAction, useJob } from '../common/service';
import { RetrainStrip } from '../models/RetrainStrip';
import { useTraining } from '../models/use-training';

/** Reviewed articles. */
const WORTH_TRAINING = 10;

/** Strips under the toolbar, for a library that is not yet at work. */
export function NextStep({ overview }: { overview: Overview }) {
  const { reviewed, activeModel, hasSample } = overview;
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
        <div className={reviewed >= WORTH_TRAINING ? 'strip accent' : 'strip'}>
          <Brain size={16} aria-hidden />
          <p>{reviewed >= WORTH_TRAINING ? t('next.train', { count: reviewed }) : t('next.needTags')}</p>
          {reviewed >= WORTH_TRAINING && (
            <Button variant="primary" onPress={startTraining}>
              {t('models.train')}
            </Button>
          )}
        </div>
      )}
      <RetrainStrip overview={overview} />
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
