import { Check, Plus, Undo2, Waypoints, X } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Article } from '../../shared/articles';
import { Button } from '../common/Button';
import { Chip, useTagColors, type ShownTag } from './Chips';
import { Influences } from './Influences';
import type { Triage } from './use-triage';

const ICONS = { confirm: Check, reject: X, undecide: Undo2 };
const VERDICTS: Record<ShownTag['state'], (keyof typeof ICONS)[]> = {
  suggested: ['confirm', 'reject'],
  guess: ['confirm', 'reject'],
  undecided: ['confirm', 'reject'],
  confirmed: ['reject'],
  rejected: ['undecide'],
};

interface Props {
  article: Article;
  triage: Triage;
  about?: string;
  onPoint: (tag: string | undefined) => void;
}

export function TagEditor({ article, triage: { act, commands, current, pointed, tags }, about, onPoint }: Props) {
  const { t } = useTranslation();
  const colors = useTagColors();
  const [explained, setExplained] = useState<string>();
  // The pointer leaves a chip before it reaches the button. The keys take over when they move.
  const [hovered, setHovered] = useState<{ tag: string; over?: string }>();
  const asked = hovered && hovered.over === current ? hovered.tag : (pointed ?? about ?? current);
  const open = tags.filter(({ state }) => state !== 'rejected').map(({ name }) => name);
  return (
    <div className="tag-editor">
      <div className="chips">
        {tags.map((tag) => (
          <Chip
            key={tag.name}
            tag={tag}
            color={colors.get(tag.name)}
            aria-current={tag.name === current || undefined}
            onPointerEnter={() => (onPoint(tag.name), setHovered({ tag: tag.name, over: current }))}
            onClick={({ target }) =>
              !(target as Element).closest('button') && open.includes(tag.name) && setExplained(tag.name)
            }
            onPointerLeave={() => onPoint(undefined)}
          >
            {VERDICTS[tag.state].map((verdict) => (
              <Button
                key={verdict}
                variant="quiet"
                icon={ICONS[verdict]}
                aria-label={t(`reader.${verdict}`, { tag: tag.name })}
                onPress={() => act({ type: 'decide', tag: tag.name, verdict })}
              />
            ))}
          </Chip>
        ))}
        <Button variant="quiet" icon={Plus} onPress={commands.addTag}>
          {t('reader.add')}
        </Button>
        {open.length > 0 && (
          <Button
            variant="quiet"
            icon={Waypoints}
            onPress={() => setExplained(open.includes(asked!) ? asked : open[0])}
          >
            {t('why.action')}
          </Button>
        )}
      </div>
      {explained && (
        <Influences article={article.key} tags={open} about={explained} onClose={() => setExplained(undefined)} />
      )}
    </div>
  );
}
