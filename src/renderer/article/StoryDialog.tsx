import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../common/Button';
import { markOpened } from '../common/changes';
import { Dialog } from '../common/Dialog';
import { useCall } from '../common/service';
import { Reader } from './Reader';
import { TagPicker } from './TagPicker';
import { useFlashes } from './use-flashes';
import { useTriage } from './use-triage';

/** An event to read and work on, over another view. */
export function StoryDialog({ article, onClose }: { article: number; onClose: () => void }) {
  const { t } = useTranslation();
  const story = useCall('eventStory', { article }, { fresh: true }).data;
  const flashes = useFlashes(story, true);
  const triage = useTriage({ article: flashes.open, events: true });
  useEffect(() => markOpened(article, true), [article]);
  return (
    <Dialog
      title={t('event.title')}
      size="wide with-keys"
      actions={<Button onPress={onClose}>{t('close')}</Button>}
      onClose={onClose}
    >
      {flashes.open === undefined ? (
        <article className="reader" />
      ) : (
        <Reader key={flashes.open} articleKey={flashes.open} triage={triage} flashes={flashes} isRanked />
      )}
      <TagPicker triage={triage} />
    </Dialog>
  );
}
