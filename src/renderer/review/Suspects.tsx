import { CircleCheck, CircleHelp } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Reader } from '../article/Reader';
import { TagPicker } from '../article/TagPicker';
import { useTriage } from '../article/use-triage';
import { useCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { useReversedStory } from '../common/changes';
import { EmptyState } from '../common/EmptyState';
import { useCall } from '../common/service';

export function Suspects({ tag }: { tag?: string }) {
  const { t } = useTranslation();
  const suspects = useCall('suspects', { tag }, { fresh: true }).data;
  const [index, setIndex] = useState(0);
  const suspect = suspects?.[index];
  const triage = useTriage({ article: suspect?.key });
  const move = (step: number) => () => setIndex(Math.max(0, Math.min(suspects?.length ?? 0, index + step)));
  const answer = (verdict: 'confirm' | 'reject') => () => {
    triage.act({ type: 'decide', tag: suspect!.tag, verdict });
    move(1)();
  };
  const isAsked = suspect && !triage.pointed;
  useReversedStory((key) => suspects?.[index - 1]?.key === key && move(-1)());
  useCommands({
    next: move(1),
    previous: move(-1),
    accept: isAsked && answer('confirm'),
    reject: isAsked && answer('reject'),
  });

  if (suspects === undefined) return <EmptyState icon={CircleHelp} title={t('working')} />;
  if (!suspect)
    return (
      <EmptyState
        icon={CircleCheck}
        title={t('review.noSuspects')}
        text={t(suspects ? 'review.noSuspectsHint' : 'review.needsModel')}
      />
    );
  return (
    <>
      <div className="reason">
        <CircleHelp size={16} aria-hidden />
        <p>{t(`review.${suspect.kind}`, { tag: suspect.tag })}</p>
        <span className="hint">
          {index + 1} / {suspects!.length}
        </span>
      </div>
      <Reader key={suspect.key} articleKey={suspect.key} triage={triage} about={suspect.tag} takesFocus />
      <footer className="review-bar">
        <span className="hint" />
        <Button onPress={move(1)}>
          {t('review.skip')} <kbd>J</kbd>
        </Button>
        <Button onPress={answer('reject')}>
          {t('review.lacks', { tag: suspect.tag })} <kbd>R</kbd>
        </Button>
        <Button onPress={answer('confirm')}>
          {t('review.has', { tag: suspect.tag })} <kbd>A</kbd>
        </Button>
      </footer>
      <TagPicker triage={triage} />
    </>
  );
}
