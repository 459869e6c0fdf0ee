import { Copy, Highlighter, Quote } from 'lucide-react';
import { useEffect, useState, type ReactNode, type RefObject } from 'react';
import { useTranslation } from 'react-i18next';
import type { Article } from '../../shared/articles';
import { withoutDateline } from '../../shared/headline';
import { sentencesIn } from '../../shared/sentences';
import { keysOf, labelOf, useCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { Picker } from '../common/Picker';
import { useCall } from '../common/service';
import { HighlightList } from './HighlightList';
import { passageRanges, selectedPassage } from './passage-ranges';
import { usePassageActions } from './use-passage-actions';
import './marks.css';

const TOOLS = { highlight: Highlighter, quote: Quote, copyPassage: Copy };
type Tool = keyof typeof TOOLS;
/** In pixels. */
const TOOLS_HEIGHT = 48;
const MOST_CHARACTERS_OFFERED = 50_000;

/** The selected passage, once the mouse has let go of it. */
function useSelectedPassage(holder: RefObject<HTMLElement | null>) {
  const [selected, setSelected] = useState<ReturnType<typeof selectedPassage>>();
  useEffect(() => {
    const stop = new AbortController();
    let isDragging = false;
    function update({ type, target }: Event) {
      if (type.startsWith('pointer'))
        isDragging = type === 'pointerdown' && !(target as Element).closest('.passage-tools');
      setSelected(holder.current && !isDragging ? selectedPassage(holder.current) : undefined);
    }
    for (const type of ['selectionchange', 'pointerdown', 'pointerup', 'scroll'])
      document.addEventListener(type, update, { capture: true, signal: stop.signal });
    return () => stop.abort();
  }, [holder]);
  return selected;
}

interface Props {
  article: Article;
  holder: RefObject<HTMLElement | null>;
  /** More buttons for the selected text. */
  moreTools?: (text: string) => ReactNode;
}

/** Keeps, quotes or copies what is selected in the reader. With nothing selected, the keys offer its sentences. */
export function Passages({ article, holder, moreTools }: Props) {
  const { t } = useTranslation();
  const actions = usePassageActions();
  const selected = useSelectedPassage(holder);
  const [picking, setPicking] = useState<Tool>();
  const { data: highlights } = useCall('highlights', { article: article.key }, { fresh: true });
  const { title, body } = article;

  useEffect(() => {
    const passages = highlights?.map(({ text }) => text) ?? [];
    if (holder.current && title + body)
      CSS.highlights.set('kept', new Highlight(...passageRanges(holder.current, passages)));
    return () => void CSS.highlights.delete('kept');
  }, [holder, highlights, title, body]);

  const act = (tool: Tool, text: string) => actions[tool]({ ...article, article: article.key, text });
  const start = (tool: Tool) => () => {
    const passage = holder.current && selectedPassage(holder.current);
    if (!passage) return setPicking(tool);
    act(tool, passage.text);
    getSelection()?.removeAllRanges();
  };
  useCommands({ highlight: start('highlight'), quote: start('quote'), copyPassage: start('copyPassage') });

  const sentences = () => sentencesIn(withoutDateline(body.slice(0, MOST_CHARACTERS_OFFERED)) || title);
  return (
    <>
      {highlights && highlights.length > 0 && <HighlightList highlights={highlights} />}
      {selected && (
        <div
          className="popover passage-tools"
          role="toolbar"
          aria-label={t('passages.selected')}
          style={{
            translate: `min(${selected.box.left}px, 100vw - 100% - 8px) calc(-100% - 6px)`,
            top: Math.max(selected.box.top, TOOLS_HEIGHT),
          }}
          // A click would otherwise end the selection before it is read.
          onMouseDownCapture={(event) => event.preventDefault()}
        >
          {(Object.keys(TOOLS) as Tool[]).map((tool) => (
            <Button key={tool} variant="quiet" icon={TOOLS[tool]} onPress={start(tool)}>
              {t(`passages.${tool}`)} <kbd aria-hidden>{keysOf(tool)[0]}</kbd>
            </Button>
          ))}
          {moreTools?.(selected.text)}
        </div>
      )}
      {picking && (
        <Picker
          title={labelOf(picking)}
          choices={sentences().map((text) => ({ label: text, run: () => act(picking, text) }))}
          onClose={() => setPicking(undefined)}
        />
      )}
    </>
  );
}
