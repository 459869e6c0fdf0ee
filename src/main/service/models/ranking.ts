import { squashed } from '../../ml/learn/squashed';
import type { TagMapping } from './tag-mapping';

const NEAR_MISSES_KEPT = 2;

/** The tags that pass their thresholds, and the best of those that do not. Surest first. */
export function rankTags(mapping: TagMapping, margins: Float32Array) {
  const near =
    margins
      .filter((margin) => margin < 0)
      .sort()
      .at(-NEAR_MISSES_KEPT) ?? -Infinity;
  const tags = [...margins.keys()]
    .filter((tag) => margins[tag]! >= near && margins[tag]! > -Infinity)
    .sort((a, b) => margins[b]! - margins[a]!);
  const nameOf = (tag: number) => mapping.tags[tag]!.name;
  return {
    suggested: tags
      .filter((tag) => margins[tag]! >= 0)
      .map((tag) => ({ name: nameOf(tag), confidence: mapping.confidence(tag, margins[tag]!) }))
      .sort((a, b) => b.confidence - a.confidence),
    nearMisses: tags
      .filter((tag) => margins[tag]! < 0)
      .slice(0, NEAR_MISSES_KEPT)
      .map((tag) => ({ name: nameOf(tag), confidence: squashed(margins[tag]!) })),
  };
}
