import { seededRandom } from '../../shared/random';
import type { QueuePick } from '../../shared/triage';
import { countArticles } from '../library/articles';
import type { Library } from '../library/library';
import { articlesNaming, examplesByTag, nearestTo, taggedShare, waitingForReview } from '../library/review-pool';
import { search } from '../library/search';
import { findTag } from '../library/tags';
import { FEW_EXAMPLES, orderQueue } from './queue-order';

const MOST_NAMED = 500;

export function reviewQueue(
  library: Library,
  { tag, size, skip }: { tag?: string; size: number; skip: number[] },
): QueuePick[] {
  const named = tag ? search(library, `is:unreviewed "${tag.replaceAll(/["“”]/g, ' ')}"`, { limit: MOST_NAMED }) : [];
  const skipped = new Set(skip);
  const pool = waitingForReview(library, tag ? [...named, ...nearestTo(library, findTag(library, tag) ?? 0)] : []);
  const { reviewed } = countArticles(library);
  const examples = examplesByTag(library);
  const rare = tag ? [] : [...examples.keys()].filter((name) => examples.get(name)! < FEW_EXAMPLES);
  const situation = {
    examples,
    naming: new Map(rare.map((name) => [name, articlesNaming(library, name)])),
    taggedShare: taggedShare(library),
    reviews: reviewed,
    aim: tag ? { tag, named: new Set(named) } : undefined,
  };
  return orderQueue(
    pool.filter(({ key }) => !skipped.has(key)),
    situation,
    size,
    seededRandom(reviewed),
  );
}
