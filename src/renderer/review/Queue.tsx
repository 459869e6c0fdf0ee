import { CircleCheck, Lightbulb } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { QueuePick } from '../../shared/triage';
import { Reader } from '../article/Reader';
import { TagPicker } from '../article/TagPicker';
import { useTriage } from '../article/use-triage';
import { useCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { useReversedStory } from '../common/changes';
import { EmptyState } from '../common/EmptyState';
import { notifyFailure } from '../common/notices';
import { api, inTurn, useCall } from '../common/service';

/** Small, so that a model trained meanwhile soon has its say. */
const BATCH = 10;

export function Queue({ tag }: { tag?: string }) {
  const { t } = useTranslation();
  const [{ picks, ended }, setFetched] = useState({ picks: [] as QueuePick[], ended: false });
  const [index, setIndex] = useState(0);
  const pick = picks[index];

  useEffect(() => {
    if (pick || ended) return undefined;
    let wanted = true;
    inTurn('changes', () => api.queue({ tag, size: BATCH, skip: picks.map(({ key }) => key) })).then(
      (more) => wanted && setFetched({ picks: [...picks, ...more], ended: more.length === 0 }),
      notifyFailure,
    );
    return () => void (wanted = false);
  }, [pick, picks, ended, tag]);

  const move = (step: number) => () => setIndex(Math.max(0, Math.min(picks.length, index + step)));
  const triage = useTriage({
    article: pick?.key,
    about: tag,
    chosen: pick?.reason !== 'random',
    onAct: ({ type }) => type === 'review' && move(1)(),
  });
  useReversedStory(
    (key) => picks.some((own) => own.key === key) && setIndex(picks.findIndex((own) => own.key === key)),
  );
  const [article] = useCall('articles', pick ? { keys: [pick.key] } : null, { fresh: true }).data ?? [];
  useCommands({ next: move(1), previous: move(-1) });

  if (!pick)
    return (
      ended && (
        <EmptyState
          icon={CircleCheck}
          title={t('review.done')}
          text={t(tag ? 'review.doneAimed' : 'review.doneHint', { tag })}
        />
      )
    );
  const isOpen =
    article &&
    pick.tag &&
    ![...article.confirmed, ...article.rejected, ...article.suggested.map(({ name }) => name)].includes(pick.tag);
  return (
    <>
      <div className="reason">
        <Lightbulb size={16} aria-hidden />
        <p>{t(`review.reasons.${pick.reason}`, { tag: pick.tag })}</p>
        {isOpen && (
          <Button onPress={() => triage.act({ type: 'decide', tag: pick.tag!, verdict: 'confirm' })}>
            {t('review.add', { tag: pick.tag })}
          </Button>
        )}
      </div>
      <Reader key={pick.key} articleKey={pick.key} triage={triage} about={pick.tag} takesFocus />
      <footer className="review-bar">
        <span className="hint">
          <kbd>A</kbd> {t('review.accept')} <kbd>R</kbd> {t('review.reject')} <kbd>T</kbd> {t('reader.add')}{' '}
          <kbd>Z</kbd> {t('commands.undo')}
        </span>
        <Button onPress={move(1)}>
          {t('review.skip')} <kbd>J</kbd>
        </Button>
        <Button variant="primary" onPress={triage.commands.markReviewed}>
          {t('review.confirm')} <kbd>Enter</kbd>
        </Button>
      </footer>
      <TagPicker triage={triage} />
    </>
  );
}
