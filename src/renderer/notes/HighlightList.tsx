import { Copy, Quote, X } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Highlight } from '../../shared/notes';
import { labelOf } from '../commands/registry';
import { Button } from '../common/Button';
import { change, offerUndo } from '../common/changes';
import { languageOf, shortTime } from '../common/format';
import { api } from '../common/service';
import { usePassageActions } from './use-passage-actions';
import './marks.css';

/** With `onOpen`, each names its article and leads to it. */
export function HighlightList({ highlights, onOpen }: { highlights: Highlight[]; onOpen?: (article: number) => void }) {
  const { t } = useTranslation();
  const { quote, copyPassage } = usePassageActions();
  const remove = ({ id }: Highlight) =>
    change(() => api.removeHighlight({ highlight: id }).then(() => offerUndo(t('passages.removed'))));
  const tool = (label: string, icon: typeof X, run: () => void) => (
    <span title={label}>
      <Button variant="quiet" icon={icon} aria-label={label} onPress={run} />
    </span>
  );
  return (
    <ul className="highlights" aria-label={t('passages.title')}>
      {highlights.map((own) => (
        <li key={own.id}>
          <p lang={languageOf(own.text)}>{own.text}</p>
          <span className="tools">
            {tool(labelOf('quote'), Quote, () => quote(own))}
            {tool(labelOf('copyPassage'), Copy, () => copyPassage(own))}
            {tool(t('passages.remove'), X, () => remove(own))}
          </span>
          {onOpen && (
            <button className="link hint" onClick={() => onOpen(own.article)}>
              {[own.source, own.published && shortTime(own.published), own.title].filter(Boolean).join(' · ')}
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
