import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { useSyncExternalStore } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../common/Button';
import { currentNotices, dismiss, watchNotices } from '../common/notices';

export function Notices() {
  const { t } = useTranslation();
  const notices = useSyncExternalStore(watchNotices, currentNotices);
  return (
    <div className="notices">
      {notices.map((notice) => (
        <div key={notice.text} className={`notice ${notice.tone}`} role={notice.tone === 'error' ? 'alert' : 'status'}>
          {notice.tone === 'error' ? <CircleAlert size={17} aria-hidden /> : <CircleCheck size={17} aria-hidden />}
          <p>{notice.text}</p>
          {notice.action && (
            <Button variant="quiet" onPress={() => (dismiss(notice), notice.action!.run())}>
              {notice.action.label}
            </Button>
          )}
          <Button variant="quiet" icon={X} aria-label={t('close')} onPress={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
