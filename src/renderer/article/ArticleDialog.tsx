import { useTranslation } from 'react-i18next';
import { Button } from '../common/Button';
import { Dialog } from '../common/Dialog';
import { Reader } from './Reader';
import { TagPicker } from './TagPicker';
import { useTriage } from './use-triage';

/** One article to read and correct, over another view. */
export function ArticleDialog({ article, about, onClose }: { article: number; about: string; onClose: () => void }) {
  const { t } = useTranslation();
  const triage = useTriage({ article, about });
  const decide = (verdict: 'confirm' | 'reject') => () => {
    triage.act({ type: 'decide', tag: about, verdict });
    onClose();
  };
  const actions = (
    <>
      <span className="extra">
        <Button onPress={onClose}>{t('close')}</Button>
      </span>
      <Button onPress={decide('reject')}>{t('review.lacks', { tag: about })}</Button>
      <Button onPress={decide('confirm')}>{t('review.has', { tag: about })}</Button>
    </>
  );
  return (
    <Dialog title={t('review.question', { tag: about })} size="wide with-keys" actions={actions} onClose={onClose}>
      <Reader articleKey={article} triage={triage} about={about} />
      <TagPicker triage={triage} />
    </Dialog>
  );
}
