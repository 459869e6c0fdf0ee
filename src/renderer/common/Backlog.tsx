import { Pause, Play } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from './Button';
import { api, useAction, useCall } from './service';

/** Most work is over sooner than this, and would only make the toolbar flicker. */
const SHOWN_AFTER_MS = 700;

function Waiting({ articles, paused }: { articles: number; paused: boolean }) {
  const { t } = useTranslation();
  const toggle = useAction(() => api.pauseBacklog({ paused: !paused }));
  const [isShown, setShown] = useState(paused);
  useEffect(() => {
    const timer = setTimeout(() => setShown(true), SHOWN_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!isShown) return null;
  return (
    <span className="backlog hint">
      <span>{t(paused ? 'inbox.backlogPaused' : 'inbox.backlog', { count: articles })}</span>
      <Button
        variant="quiet"
        icon={paused ? Play : Pause}
        aria-label={t(paused ? 'inbox.resume' : 'inbox.pause')}
        onPress={() => toggle()}
      />
    </span>
  );
}

/** Says how many articles a search or a preview may still miss, because their tags are being worked out. */
export function Backlog() {
  const { data } = useCall('backlog', {});
  return data?.articles ? <Waiting {...data} /> : null;
}
