import { useTranslation } from 'react-i18next';
import type { LearningStatus } from '../../shared/models';
import { Button } from '../common/Button';
import { CardHeader } from '../common/CardHeader';
import { api, useAction } from '../common/service';

export function Learning({ status }: { status: LearningStatus }) {
  const { t } = useTranslation();
  const set = useAction((on: boolean) => api.setLearning({ on }));
  return (
    <section className="card">
      <CardHeader title={t(`learning.title.${status}`)} hint={t(`learning.hint.${status}`)}>
        <Button onPress={() => set(status !== 'on')}>
          {t(status === 'on' ? 'learning.turnOff' : 'learning.turnOn')}
        </Button>
      </CardHeader>
    </section>
  );
}
