import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { isTold, type Fix } from '../../shared/quality';
import { Button } from '../common/Button';
import { notify } from '../common/notices';
import { api, inTurn, useAction } from '../common/service';
import { Questions } from './Questions';
import { TagFigures } from './TagFigures';
import { VerdictBadge } from './VerdictBadge';

function CheckResult({ tag, onAgain }: { tag: string; onAgain: () => void }) {
  const { t } = useTranslation();
  // It waits its turn behind the answers, so that no verdict from before the last of them is ever shown.
  const { data } = useQuery({
    queryKey: ['spotCheckResult', tag],
    queryFn: () => inTurn('changes', () => api.estimateQuality({})),
    gcTime: 0,
  });
  const result = data?.tagEstimates.find(({ name }) => name === tag);
  if (!result) return <p className="hint">{t('phase.measuring')}</p>;
  return (
    <div className="check-result" role="status">
      <p>
        <VerdictBadge verdict={result.verdict} /> {t(`quality.advice.${result.verdict}`)}
      </p>
      {isTold(result.verdict) && <TagFigures tag={result} />}
      <p className="hint">{t('spotCheck.basis', { count: result.checked })}</p>
      {result.checkable > 0 && <Button onPress={onAgain}>{t('spotCheck.again', { count: result.checkable })}</Button>}
    </div>
  );
}

interface Asking {
  tag: string;
  keys: number[];
  reason: 'spotCheck' | 'confused' | 'inconsistent';
  other?: string;
}

/** The ways to put some stories to the analyst, and the dialog that does it. */
export function useQuestions() {
  const { t } = useTranslation();
  const [asking, setAsking] = useState<Asking>();
  const check = useAction(async (tag: string) =>
    setAsking({ tag, keys: await api.startSpotCheck({ tag }), reason: 'spotCheck' }),
  );
  const settle = useAction(async (fix: Extract<Fix, { cause: Asking['reason'] }>) => {
    const { tag, cause: reason } = fix;
    if (fix.cause === 'inconsistent') {
      await api.mistakesShown({ keys: fix.keys });
      return setAsking({ tag, keys: fix.keys, reason });
    }
    const keys = await api.storiesBetween({ tag, other: fix.other });
    if (keys.length > 0) setAsking({ tag, keys, reason, other: fix.other });
    else notify('success', t('fixes.noStories', { tag }));
  });

  const dialog = asking && (
    <Questions
      key={asking.keys.join()}
      tag={asking.tag}
      keys={asking.keys}
      hint={t(`questions.hints.${asking.reason}`, { other: asking.other })}
      onClose={() => setAsking(undefined)}
    >
      {asking.reason === 'spotCheck' ? (
        <CheckResult tag={asking.tag} onAgain={() => check(asking.tag)} />
      ) : (
        <p role="status">{t('questions.done')}</p>
      )}
    </Questions>
  );
  return { check, settle, dialog };
}

export type Asker = Omit<ReturnType<typeof useQuestions>, 'dialog'>;
