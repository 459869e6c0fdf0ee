// A review denies every tag that the library had, but for those in the table `undecided`.
import { EVEN_CHANCE } from '../../../shared/articles';
import type { Library } from '../db/library';

/** The view `open_suggestions` as a test of a row's `tag_id`, for the article `a`. */
export const IS_OPEN = `(tag_id > coalesce(a.reviewed_through, 0) OR tag_id IN (
    SELECT u.tag_id FROM undecided u WHERE u.article_id = a.id AND (
      EXISTS (SELECT 1 FROM suggestions WHERE article_id = a.id AND tag_id = u.tag_id AND confidence >= ${EVEN_CHANCE})
      OR EXISTS (SELECT 1 FROM rule_matches WHERE article_id = a.id AND tag_id = u.tag_id))))
  AND tag_id NOT IN (SELECT tag_id FROM decisions WHERE article_id = a.id)`;

export function leaveUndecided(library: Library, article: number, tags: number[]): void {
  library.run('INSERT OR IGNORE INTO undecided SELECT ?, value FROM json_each(?)', article, JSON.stringify(tags));
}

/** For an article that takes on another's review. */
export function copyUndecided(library: Library, from: number, to: number): void {
  library.run('INSERT OR IGNORE INTO undecided SELECT ?, tag_id FROM undecided WHERE article_id = ?', to, from);
}
