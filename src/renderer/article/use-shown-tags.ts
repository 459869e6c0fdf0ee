import { useState } from 'react';
import type { Article } from '../../shared/articles';
import { tagsOf, type ShownTag } from './Chips';

/**
 * The open article's tags, and the next to be decided: `about`, and then the suggestions in the order in which they came.
 * Learning may reorder or withdraw those at any moment, and must not turn a key onto another tag than the analyst saw.
 */
export function useShownTags(
  article: Article | undefined,
  about?: string,
): { tags: ShownTag[]; next?: string; earlier: string[] } {
  const [seen, setSeen] = useState<{ key?: number; names: string[] }>({ names: [] });
  if (!article) return { tags: [], earlier: [] };
  const { key, suggested, confirmed, rejected, reviewed } = article;
  const open = suggested.map(({ name }) => name);
  const earlier = seen.key === key ? seen.names : [];
  const names = [...new Set([...earlier, ...open])];
  if (seen.key !== key || names.length > earlier.length) setSeen({ key, names });

  const next = [...(about === undefined ? [] : [about]), ...(reviewed ? open : names)].find(
    (name) => !confirmed.includes(name) && !rejected.includes(name),
  );
  const tags = tagsOf(article);
  const isMissing = next !== undefined && !tags.some(({ name }) => name === next);
  return { tags: isMissing ? [{ name: next, state: 'undecided' }, ...tags] : tags, next, earlier };
}
