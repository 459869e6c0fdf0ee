import { seededRandom } from '../../../shared/random';
import type { QueuePick } from '../../../shared/triage';
import { tokenize, wordsOf } from '../../ml/text/tokenize';
import { STOP_WORDS } from '../../ml/text/vocabulary';
import { countArticles } from '../../library/triage/articles';
import type { Library } from '../../library/db/library';
import {
  articlesNaming,
  articlesWithWords,
  examplesByTag,
  nearestTo,
  taggedShare,
  waitingForReview,
} from '../../library/triage/review-pool';
import { findTag, listTags } from '../../library/triage/tags';
import { FEW_EXAMPLES, orderQueue } from './queue-order';

const MOST_NAMED = 200;

/** What to look for before a tag has examples. Its name counts twice beside the words of its description. */
export function cluesTo(library: Library, tag: string): string[] {
  const description = listTags(library).find(({ name }) => name === tag)?.description ?? '';
  const words = wordsOf(tokenize({ title: tag, body: description })).filter((word) => !STOP_WORDS.has(word));
  return [tag, ...new Set(words)];
}

export function reviewQueue(
  library: Library,
  { tag, size, skip }: { tag?: string; size: number; skip: number[] },
  similar: number[] = [],
): QueuePick[] {
  const named = tag ? articlesWithWords(library, cluesTo(library, tag), MOST_NAMED) : [];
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
    aim: tag ? { tag, named, similar } : undefined,
  };
  return orderQueue(
    pool.filter(({ key }) => !skipped.has(key)),
    situation,
    size,
    seededRandom(reviewed),
  );
}
