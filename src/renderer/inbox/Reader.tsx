import { ExternalLink } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Button } from '../common/Button';
import { languageOf, wallClock } from '../common/format';
import { api, useAction, useCall } from '../common/service';
import { TagEditor } from './TagEditor';

/** Laying out more would freeze the window. */
const MOST_CHARACTERS_SHOWN = 200_000;

export function Reader({ articleKey, onChange }: { articleKey: number; onChange: () => void }) {
  const { t } = useTranslation();
  const [article] = useCall('articles', { keys: [articleKey] }).data ?? [];
  const openLink = useAction((url: string) => api.openLink({ url }));
  if (!article) return <article className="reader" />;

  const { title, body, source, published, url, sample } = article;
  return (
    <article className="reader">
      <div className="reader-column">
        <div className="byline">
          <span className={sample ? 'badge' : undefined}>{sample ? t('reader.sample') : source}</span>
          {published && (
            <time dateTime={published}>{wallClock(published, { dateStyle: 'long', timeStyle: 'short' })}</time>
          )}
          {url && /^https?:\/\//i.test(url) && (
            <Button variant="quiet" icon={ExternalLink} onPress={() => openLink(url)}>
              {t('reader.original')}
            </Button>
          )}
        </div>
        {title && <h2 lang={languageOf(title)}>{title}</h2>}
        <TagEditor article={article} onChange={onChange} />
        <div className="body" lang={languageOf(body)}>
          {body.slice(0, MOST_CHARACTERS_SHOWN)}
        </div>
        {body.length > MOST_CHARACTERS_SHOWN && <p className="hint">{t('reader.cut')}</p>}
        {!title && !body && <p className="hint">{t('reader.empty')}</p>}
      </div>
    </article>
  );
}
