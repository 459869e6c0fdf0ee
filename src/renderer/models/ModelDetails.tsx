import { Gauge, Sparkles, Wand2 } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Message } from '../../shared/messages';
import { isBrought } from '../../shared/model-list';
import { ENOUGH_ARTICLES } from '../../shared/quality';
import type { ModelSummary } from '../../shared/models';
import { useNavigation } from '../app/navigation';
import { EVERYTHING, LISTS } from '../inbox/filter';
import { Button } from '../common/Button';
import { CardHeader } from '../common/CardHeader';
import { duration, points } from '../common/format';
import { api, useAction, useCall } from '../common/service';
import { translateMessage } from '../locales';
import { Headline } from '../quality/Headline';
import { tailLine } from '../quality/tail-line';
import { Curves } from './Curves';
import { DeleteModel } from './DeleteModel';
import { ExportModel } from './Sharing';
import { Worth } from './Worth';
import { useModelName } from './use-model-name';
import { useTraining } from './use-training';

/** The notes that are no warning. All but the last are on models of the first release. */
const DESCRIPTIONS: Message['code'][] = [
  'blended',
  'networkDidNotHelp',
  'standIn',
  'guestHelped',
  'encoderHelped',
  'encoderDidNotHelp',
  'resumedTraining',
];

export const Notes = ({ notes }: { notes: Message[] }) =>
  notes.map((note, i) => (
    <p key={i} className={DESCRIPTIONS.includes(note.code) ? 'hint' : 'note'}>
      {translateMessage(note)}
    </p>
  ));

export function ModelDetails({ model }: { model: ModelSummary }) {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const [suggested = 0] = useCall('counts', { queries: [LISTS.suggested] }).data ?? [];
  const activate = useAction(() => api.activateModel({ model: model.id }));
  const stop = useAction(() => api.stopUsingModel({}));
  const train = useTraining();
  const { id, active, origin, parent, backend, metrics, history } = model;
  const nameOf = useModelName();
  const estimates = useCall('estimateQuality', { model: id }, { fresh: true, quiet: true });
  return (
    <section className="card">
      <CardHeader
        title={
          <>
            {nameOf(id)} {active && <span className="badge accent">{t('models.active')}</span>}
          </>
        }
        hint={
          <>
            {t(`kinds.${model.kind}`, model.kind)}
            {!origin && t('modelFacts.trained', { time: duration(model.seconds), backend })}
            {parent && !origin && t('models.tunedFrom', { parent: nameOf(parent) })}
          </>
        }
      >
        <Button icon={Gauge} onPress={() => go({ view: 'quality' })}>
          {t('models.perTag')}
        </Button>
        {!active && <Button onPress={() => activate()}>{t('models.use')}</Button>}
        {active && suggested > 0 && (
          <Button
            icon={Sparkles}
            onPress={() => go({ view: 'inbox', filter: { ...EVERYTHING, base: LISTS.suggested } })}
          >
            {t('models.seeSuggested')}
          </Button>
        )}
      </CardHeader>
      <Notes notes={model.notes} />
      {estimates.data ? (
        <Headline estimates={estimates.data} tailBelow={tailLine()} />
      ) : (
        <p className="hint">{t(estimates.isError ? 'figures.notMeasured' : 'phase.measuring')}</p>
      )}
      {isBrought(model) && metrics.articles >= ENOUGH_ARTICLES && (
        <p className="hint">
          {t('modelFacts.elsewhere', { micro: points(metrics.microF1), macro: points(metrics.macroF1) })}
        </p>
      )}
      {model.worth && <Worth worth={model.worth} />}
      {history.length > 0 && <Curves history={history} />}
      <div className="actions-row">
        {origin !== 'learning' && (
          <Button icon={Wand2} onPress={() => train({ from: id, unlessWorse: true })}>
            {t('models.fineTune')}
          </Button>
        )}
        <ExportModel model={id} />
        <DeleteModel model={id} />
        {active && (
          <Button variant="quiet" onPress={() => stop()}>
            {t('models.stop')}
          </Button>
        )}
      </div>
    </section>
  );
}
