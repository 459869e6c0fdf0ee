import { FlaskConical, Tags } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { availableCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { api, useAction } from '../common/service';
import { RetrainStrip } from '../models/RetrainStrip';

/** Strips under the toolbar, for a library that is not yet at work. */
export function NextStep({ overview }: { overview: Overview }) {
  const { hasSample, wantsTopics } = overview;
  const { t } = useTranslation();
  const removeSample = useAction(() => api.removeSample({}));
  const decline = useAction(() => api.addTags({ tags: [] }));

  return (
    <>
      {wantsTopics && (
        <div className="strip accent">
          <Tags size={16} aria-hidden />
          <p>{t('next.topics')}</p>
          <Button variant="quiet" onPress={() => decline()}>
            {t('next.notNow')}
          </Button>
          <Button variant="primary" onPress={() => availableCommands().get('addTopics')?.()}>
            {t('commands.addTopics')}
          </Button>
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
