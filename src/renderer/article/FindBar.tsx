import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { useLayoutEffect, useRef, useState, type KeyboardEvent, type RefObject } from 'react';
import { useTranslation } from 'react-i18next';
import { useCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { paint, rangesIn, textFinder } from './highlights';

/** Finds text in the article, once its key has been pressed. */
export function FindBar({ holder }: { holder: RefObject<HTMLElement | null> }) {
  const { t } = useTranslation();
  const box = useRef<HTMLInputElement>(null);
  const [found, setFound] = useState<{ ranges: Range[]; index: number; text: string }>();
  const close = () => setFound(undefined);
  const find = (text: string) => setFound({ text, ranges: rangesIn(holder.current, textFinder(text)), index: 0 });
  useCommands({ find: () => (found ? box.current?.select() : find('')) });

  useLayoutEffect(() => found && paint('found', found.ranges), [found]);
  useLayoutEffect(() => {
    const range = found?.ranges[found.index];
    if (!range) return undefined;
    const [match, frame] = [range.getBoundingClientRect(), holder.current!.getBoundingClientRect()];
    if (match.top < box.current!.getBoundingClientRect().bottom || match.bottom > frame.bottom)
      holder.current!.scrollBy({ top: match.top - frame.top - frame.height / 2 });
    return paint('found-current', [range]);
  }, [found, holder]);
  if (!found) return null;

  const { text, ranges, index } = found;
  const step = (by: number) => setFound({ ...found, index: (index + by + ranges.length) % ranges.length || 0 });
  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || !['Enter', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === 'Enter') step(event.shiftKey ? -1 : 1);
    else close();
  }

  return (
    <div className="find-bar" role="search">
      <input
        ref={box}
        autoFocus
        aria-label={t('commands.find')}
        placeholder={t('commands.find')}
        maxLength={200}
        value={text}
        onChange={({ target }) => find(target.value)}
        onKeyDown={onKeyDown}
      />
      <output className="hint">{text && `${ranges.length && index + 1} / ${ranges.length}`}</output>
      <Button variant="quiet" icon={ChevronUp} aria-label={t('reader.previousMatch')} onPress={() => step(-1)} />
      <Button variant="quiet" icon={ChevronDown} aria-label={t('reader.nextMatch')} onPress={() => step(1)} />
      <Button variant="quiet" icon={X} aria-label={t('close')} onPress={close} />
    </div>
  );
}
