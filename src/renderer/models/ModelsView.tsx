import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import type { Variant } from '../../shared/experiments';
import { JobProgress } from '../common/JobProgress';
import { useJob } from '../common/service';
import { Curves } from './Curves';
import { Experiments } from './Experiments';
import { Learning } from './Learning';
import { ModelDetails, Notes } from './ModelDetails';
import { ModelList } from './ModelList';
import { TrainForm } from './TrainForm';
import { useShownModel } from './use-shown-model';
import './models.css';

export function ModelsView({ overview }: { overview: Overview }) {
  const { t } = useTranslation();
  const job = useJob('train');
  const [queue, setQueue] = useState<Variant[]>([]);
  const { models, shown } = useShownModel();
  return (
    <div className="page">
      <h1>{t('views.models')}</h1>
      <Learning status={overview.learning} />
      {job ? (
        <section className="card">
          <h2>{t('models.training')}</h2>
          <JobProgress job={job} />
          <Notes notes={job.notes ?? []} />
          {Boolean(job.history?.length) && <Curves history={job.history!} />}
          <p className="hint">{t('models.trainingHint')}</p>
        </section>
      ) : (
        shown && <ModelDetails model={shown} />
      )}
      <TrainForm overview={overview} hidden={job !== undefined} onQueue={(variant) => setQueue([...queue, variant])} />
      <Experiments queue={queue} onChange={setQueue} />
      {models && models.some((model) => model !== shown) && <ModelList models={models} shown={shown} />}
    </div>
  );
}
