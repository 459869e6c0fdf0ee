import { Gauge, Sparkles } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Message } from '../../shared/messages';
import type { ModelSummary } from '../../shared/models';
import { useNavigation } from '../app/navigation';
import { EVERYTHING, LISTS } from '../inbox/filter';
import { Button } from '../common/Button';
import { Figures } from '../common/Figures';
import { duration, moment } from '../common/format';
import { api, useAction, useCall } from '../common/service';
import { translateMessage } from '../locales';
import { Curves } from './Curves';

export const Notes = ({ notes }: { notes: Message[] }) =>
  notes.map(translateMessage).map((text) => (
    <p key={text} className="note">
      {text}
    </p>
  ));

export function ModelDetails({ model }: { model: ModelSummary }) {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const [suggested = 0] = useCall('countStories', { queries: [LISTS.suggested] }).data ?? [];
  const activate = useAction(() => api.activateModel({ model: model.id }));
  const { active, backend, trainArticles, metrics, history } = model;
  return (
    <section className="card">
      <header>
        <div>
          <h2>
            {t(`kinds.${model.kind}`, model.kind)}{' '}
            {active && <span className="badge accent">{t('models.active')}</span>}
          </h2>
          <p className="hint">
            {t('models.trained', {
              when: moment(model.createdAt),
              time: duration(model.seconds),
              backend,
              train: trainArticles,
              test: metrics.articles,
            })}
          </p>
        </div>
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
      </header>
      <Notes notes={model.notes} />
      <Figures metrics={metrics} />
      {history.length > 0 && <Curves history={history} />}
    </section>
  );
}
