import { ArrowLeft, Inbox, ListChecks, Waypoints } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { LabelMetrics } from '../../shared/models';
import type { Acceptance, Mistake } from '../../shared/quality';
import { useNavigation } from '../app/navigation';
import { ArticleDialog } from '../article/ArticleDialog';
import { Button } from '../common/Button';
import { languageOf, percent, points } from '../common/format';
import { useCall } from '../common/service';
import { EVERYTHING } from '../inbox/filter';
import { Interval } from './TagTable';
import { Threshold } from './Threshold';
import { VerdictBadge } from './VerdictBadge';

function Mistakes({
  kind,
  mistakes,
  onOpen,
}: {
  kind: 'misses' | 'alarms';
  mistakes: Mistake[];
  onOpen: (key: number) => void;
}) {
  const { t } = useTranslation();
  return (
    <section className="card" aria-label={t(`quality.${kind}`)}>
      <div>
        <h2>{t(`quality.${kind}`)}</h2>
        <p className="hint">{t(mistakes.length > 0 ? `quality.${kind}Hint` : 'quality.noMistakes')}</p>
      </div>
      <ul className="mistakes">
        {mistakes.map(({ key, title, confidence }) => (
          <li key={key}>
            <button className="link clipped" lang={languageOf(title)} onClick={() => onOpen(key)}>
              {title || t('reader.empty')}
            </button>
            <span className="hint">{percent(confidence)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function TagPage({ model, label, answers }: { model: string; label: LabelMetrics; answers?: Acceptance }) {
  const { t } = useTranslation();
  const { go, show } = useNavigation();
  const { name: tag, support, recall, trainCount } = label;
  const detail = useCall('tagQuality', { model, tag }, { fresh: true }).data;
  const [open, setOpen] = useState<number>();
  const hints = {
    recall: recall === null ? '' : t('threshold.finds', { found: Math.round(recall * support), support }),
    precision: answers
      ? t('quality.acceptedSince', {
          ...answers,
          lateAccepted: answers.lately.accepted,
          lateAnswered: answers.lately.answered,
        })
      : '',
    f1: t('quality.learnedFrom', { count: trainCount }),
  };
  return (
    <>
      <section className="card">
        <header>
          <h2 className="with-back">
            <Button
              variant="quiet"
              icon={ArrowLeft}
              aria-label={t('quality.back')}
              onPress={() => go({ tag: undefined })}
            />
            {tag} <VerdictBadge label={label} />
          </h2>
          <Button icon={Inbox} onPress={() => show({ ...EVERYTHING, tags: [tag] })}>
            {t('graph.open')}
          </Button>
          <Button icon={Waypoints} onPress={() => go({ view: 'graph', tag })}>
            {t('views.graph')}
          </Button>
          <Button variant="primary" icon={ListChecks} onPress={() => go({ view: 'review', tag })}>
            {t('quality.startReview')}
          </Button>
        </header>
        <dl className="figures">
          {(['recall', 'precision', 'f1'] as const).map((name) => (
            <div key={name}>
              <dt>{t(`quality.columns.${name}`)}</dt>
              {label[name] === null ? (
                <dd className="figure unmeasured">{t('figures.notMeasured')}</dd>
              ) : (
                <dd className="figure">
                  {points(label[name])} <Interval ends={label[`${name}Interval`]} />
                </dd>
              )}
              <dd className="hint">{hints[name]}</dd>
            </div>
          ))}
        </dl>
        {Boolean(detail?.confusions.length) && (
          <p className="confusions">
            <span className="hint">{t('quality.confusedWith')}</span>
            {detail!.confusions.map(({ name, articles }) => (
              <button key={name} className="chip confirmed" onClick={() => go({ tag: name })}>
                {name} <small>{articles}</small>
              </button>
            ))}
          </p>
        )}
      </section>
      {detail && (
        <>
          <section className="card">
            <h2>{t('threshold.title')}</h2>
            {detail.curve ? (
              <Threshold key={detail.shift} model={model} tag={tag} saved={detail.shift} curve={detail.curve} />
            ) : (
              <p className="hint">{t('threshold.none')}</p>
            )}
          </section>
          <div className="two-cards">
            <Mistakes kind="misses" mistakes={detail.misses} onOpen={setOpen} />
            <Mistakes kind="alarms" mistakes={detail.alarms} onOpen={setOpen} />
          </div>
        </>
      )}
      {open !== undefined && <ArticleDialog article={open} about={tag} onClose={() => setOpen(undefined)} />}
    </>
  );
}
