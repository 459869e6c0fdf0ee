import { ArrowLeft, Dices, Inbox, ListChecks, Waypoints } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { isTold, type Acceptance, type Mistake, type TagEstimate } from '../../shared/quality';
import { useNavigation } from '../app/navigation';
import { ArticleDialog } from '../article/ArticleDialog';
import { Button } from '../common/Button';
import { languageOf, percent } from '../common/format';
import { useCall } from '../common/service';
import { EVERYTHING } from '../inbox/filter';
import { History } from './History';
import { TagFigures } from './TagFigures';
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

interface Props {
  model: string;
  estimate: TagEstimate;
  answers?: Acceptance;
  onCheck: (tag: string) => void;
}

export function TagPage({ model, estimate, answers, onCheck }: Props) {
  const { t } = useTranslation();
  const { go, show } = useNavigation();
  const { name: tag, verdict, support, checked, checkable } = estimate;
  const detail = useCall('tagQuality', { model, tag }, { fresh: true }).data;
  const [open, setOpen] = useState<number>();
  const isCheckNext = !isTold(verdict) && checkable > 0;
  const basis = [
    support > 0 && t('quality.measuredOn', { count: support }),
    checked > 0 && t('spotCheck.basis', { count: checked }),
    answers &&
      t('quality.acceptedSince', {
        ...answers,
        lateAccepted: answers.lately.accepted,
        lateAnswered: answers.lately.answered,
      }),
  ].filter(Boolean);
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
            {tag} <VerdictBadge verdict={verdict} />
          </h2>
          <Button icon={Inbox} onPress={() => show({ ...EVERYTHING, tags: [tag] })}>
            {t('graph.open')}
          </Button>
          <Button icon={Waypoints} onPress={() => go({ view: 'graph', tag })}>
            {t('views.graph')}
          </Button>
          {checkable > 0 && (
            <Button variant={isCheckNext ? 'primary' : 'plain'} icon={Dices} onPress={() => onCheck(tag)}>
              {t(isCheckNext ? 'spotCheck.start' : 'spotCheck.plain', { count: checkable })}
            </Button>
          )}
          <Button
            variant={isCheckNext ? 'plain' : 'primary'}
            icon={ListChecks}
            onPress={() => go({ view: 'review', tag })}
          >
            {t('quality.startReview')}
          </Button>
        </header>
        <p>{t(isCheckNext && verdict !== 'rejected' ? 'spotCheck.offer' : `quality.advice.${verdict}`)}</p>
        {isTold(verdict) && <TagFigures tag={estimate} />}
        {basis.length > 0 && <p className="hint">{basis.join(' ')}</p>}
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
      <History tag={tag} />
      {detail && detail.shift !== null && (
        <section className="card">
          <h2>{t('threshold.title')}</h2>
          <Threshold key={detail.shift} model={model} tag={tag} saved={detail.shift} curve={detail.curve} />
        </section>
      )}
      {detail && (support > 0 || detail.alarms.length > 0) && (
        <div className="two-cards">
          <Mistakes kind="misses" mistakes={detail.misses} onOpen={setOpen} />
          <Mistakes kind="alarms" mistakes={detail.alarms} onOpen={setOpen} />
        </div>
      )}
      {open !== undefined && <ArticleDialog article={open} about={tag} onClose={() => setOpen(undefined)} />}
    </>
  );
}
