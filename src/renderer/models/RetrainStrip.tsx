import { Brain } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { Button } from '../common/Button';
import { useJob } from '../common/service';
import { useRetraining } from './use-training';

/** Only for a library that does not learn as the analyst goes. */
export function RetrainStrip({ overview: { worthRetraining, taught, learning } }: { overview: Overview }) {
  const { t } = useTranslation();
  const retrain = useRetraining();
  if (useJob('train') || learning === 'on' || !worthRetraining) return null;
  return (
    <div className="strip accent">
      <Brain size={16} aria-hidden />
      <p>{t('next.retrain', { count: taught })}</p>
      <Button variant="primary" onPress={retrain}>
        {t('commands.train')}
      </Button>
    </div>
  );
}
