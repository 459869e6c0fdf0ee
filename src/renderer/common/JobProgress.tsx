import { ProgressBar } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import type { Job } from '../../shared/contract';
import { Button } from './Button';
import { duration, percent } from './format';
import { api, useAction } from './service';

export function JobProgress({ job: { kind, phase, fraction, secondsLeft, run } }: { job: Job }) {
  const { t } = useTranslation();
  const cancel = useAction(() => api.cancel({ kind }));
  const label = (run ? t('experiments.run', run) : '') + t(`phase.${phase}`);
  return (
    <div className="job">
      <span className="job-label">{label}</span>
      <ProgressBar
        className="progress"
        aria-label={label}
        value={fraction}
        maxValue={1}
        isIndeterminate={fraction === undefined}
      >
        <div className={fraction === undefined ? 'unknown' : ''} style={{ width: percent(fraction ?? 0.3) }} />
      </ProgressBar>
      <span className="job-left">{secondsLeft !== undefined && t('time.left', { time: duration(secondsLeft) })}</span>
      <Button variant="quiet" isDisabled={phase === 'saving'} onPress={() => cancel()}>
        {t(phase === 'tagging' ? 'inbox.pause' : 'cancel')}
      </Button>
    </div>
  );
}
