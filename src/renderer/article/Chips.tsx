import { Zap } from 'lucide-react';
import type { ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { isGuess, type Article } from '../../shared/articles';
import type { Tag } from '../../shared/triage';
import { percent } from '../common/format';
import { useCall } from '../common/service';

export interface ShownTag {
  name: string;
  state: 'suggested' | 'guess' | 'undecided' | 'confirmed' | 'rejected';
  confidence?: number | null;
}

/** An import may leave every newer tag undecided. */
const MOST_UNDECIDED_SHOWN = 5;

/** Suggestions come first, since they are what awaits the analyst. */
export const tagsOf = ({ suggested, confirmed, undecided, rejected }: Article): ShownTag[] => [
  ...suggested.filter((tag) => !isGuess(tag)).map((tag) => ({ ...tag, state: 'suggested' as const })),
  ...confirmed.map((name) => ({ name, state: 'confirmed' as const })),
  ...suggested.filter(isGuess).map((tag) => ({ ...tag, state: 'guess' as const })),
  ...undecided
    .filter((name) => !suggested.some((tag) => tag.name === name))
    .slice(0, MOST_UNDECIDED_SHOWN)
    .map((name) => ({ name, state: 'undecided' as const })),
  ...rejected.map((name) => ({ name, state: 'rejected' as const })),
];

const colorsByList = new WeakMap<Tag[], Map<string, Tag['color']>>();

export function useTagColors(): Map<string, Tag['color']> {
  const tags = useCall('tags', {}).data ?? [];
  if (!colorsByList.has(tags)) colorsByList.set(tags, new Map(tags.map(({ name, color }) => [name, color])));
  return colorsByList.get(tags)!;
}

type Props = { tag: ShownTag; color?: Tag['color'] } & Omit<ComponentProps<'span'>, 'color'>;

export function Chip({ tag: { name, state, confidence }, color, children, ...props }: Props) {
  const { t } = useTranslation();
  const isOpen = state === 'guess' || state === 'undecided';
  return (
    <span
      className={`chip ${state}`}
      data-color={color ?? undefined}
      title={t(`chips.${state}`, { tag: name })}
      {...props}
    >
      {confidence === null && <Zap size={10} aria-hidden />}
      {state === 'rejected' ? <s>{name}</s> : <span>{name}</span>}
      {isOpen && '?'}
      {confidence !== undefined && (
        <small>
          {confidence === null ? t('reader.rule') : percent(Math.min(confidence, state === 'guess' ? 0.49 : 0.99))}
        </small>
      )}
      {children}
    </span>
  );
}
