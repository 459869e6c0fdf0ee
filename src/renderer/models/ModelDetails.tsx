import { Gauge, Sparkles, Wand2 } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Message } from '../../shared/messages';
import type { ModelSummary } from '../../shared/models';
import { useNavigation } from '../app/navigation';
import { EVERYTHING, LISTS } from '../inbox/filter';
import { Button } from '../common/Button';
import { CardHeader } from '../common/CardHeader';
import { Figures } from '../common/Figures';
import { duration, fileName, moment } from '../common/format';
import { api, useAction, useCall } from '../common/service';
import { translateMessage } from '../locales';
import { Curves } from './Curves';
import { DeleteModel } from './DeleteModel';
import { ExportModel } from './Sharing';
import { Worth } from './Worth';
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
  const [suggested = 0] = useCall('countStories', { queries: [LISTS.suggested] }).data ?? [];
  const activate = useAction(() => api.activateModel({ model: model.id }));
  const stop = useAction(() => api.stopUsingModel({}));
  const train = useTraining();
  const { id, active, origin, parent, backend, trainArticles, metrics, history } = model;
  return (
    <section className="card">
      <CardHeader
        title={
          <>
            {origin === 'starter' ? t(`starters.${id}`, id) : t(`kinds.${model.kind}`, model.kind)}{' '}
            {active && <span className="badge accent">{t('models.active')}</span>}
          </>
        }
        hint={
          <>
            {origin
              ? t(`models.origins.${origin}`)
              : t('models.trained', {
                  when: moment(model.createdAt),
                  time: duration(model.seconds),
                  backend,
                  train: trainArticles,
                  test: metrics.articles,
                })}
            {parent && t('models.tunedFrom', { parent: fileName(parent) })}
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
      <Figures metrics={metrics} />
      {model.worth && <Worth worth={model.worth} />}
      {history.length > 0 && <Curves history={history} />}
      <div className="actions-row">
        <Button icon={Wand2} onPress={() => train({ from: id, unlessWorse: true })}>
          {t('models.fineTune')}
        </Button>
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
