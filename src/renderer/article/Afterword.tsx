import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ArticleDetails } from '../../shared/articles';
import { languageOf } from '../common/format';
import { useCall } from '../common/service';

/** Laying out more would freeze the window. */
export const MOST_CHARACTERS_SHOWN = 200_000;

export function Afterword({ details: { copies, earlier, categories } }: { details: ArticleDetails }) {
  const { t } = useTranslation();
  const [opened, setOpened] = useState<number>();
  const [copy] = useCall('articles', opened ? { keys: [opened] } : null, { fresh: true }).data ?? [];
  return (
    <footer>
      {categories.length > 0 && <p className="hint">{t('reader.categories', { names: categories.join(' · ') })}</p>}
      {earlier && (
        <details>
          <summary>{t('reader.earlier')}</summary>
          <p className="quoted" lang={languageOf(earlier.title || earlier.body)}>
            <b>{earlier.title}</b>
            {'\n'}
            {earlier.body.slice(0, MOST_CHARACTERS_SHOWN)}
          </p>
        </details>
      )}
      {copies.map(({ key, source, title }) => (
        <details key={key} name="copies" onToggle={({ newState }) => newState === 'open' && setOpened(key)}>
          <summary>
            {t('reader.copy', { source })} <span lang={languageOf(title)}>{title}</span>
          </summary>
          <p className="quoted" lang={copy && languageOf(copy.body)}>
            {copy?.key === key && copy.body.slice(0, MOST_CHARACTERS_SHOWN)}
          </p>
        </details>
      ))}
    </footer>
  );
}
