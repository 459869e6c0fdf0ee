import { Sparkles, Zap } from 'lucide-react';
import type { ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import type { Article } from '../../shared/articles';
import type { Tag } from '../../shared/triage';
import { percent } from '../common/format';
import { useCall } from '../common/service';

export interface ShownTag {
  name: string;
  state: 'suggested' | 'confirmed' | 'rejected';
  confidence?: number | null;
}

/** Suggestions come first, since they are what awaits the analyst. */
export const tagsOf = ({ suggested, confirmed, rejected }: Article): ShownTag[] => [
  ...suggested.map((tag) => ({ ...tag, state: 'suggested' as const })),
  ...confirmed.map((name) => ({ name, state: 'confirmed' as const })),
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
  const Icon = confidence === null ? Zap : Sparkles;
  return (
    <span className={`chip ${state}`} data-color={color ?? undefined} {...props}>
      {state === 'suggested' && <Icon size={11} role="img" aria-label={t('reader.suggested')} />}
      {state === 'rejected' ? <s>{name}</s> : <span>{name}</span>}
      {confidence !== undefined && (
        <small>{confidence === null ? t('reader.rule') : percent(Math.min(confidence, 0.99))}</small>
      )}
      {children}
    </span>
  );
}
