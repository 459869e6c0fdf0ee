import type { IncomingArticle } from '../../../../shared/articles';
import { FILE_MARKS } from '../../../../shared/importing';
import type { Library } from '../../db/library';
import { inheritWork } from '../stories/inherit';
import { storeGivenText } from './given-texts';
import { applyMarks } from './marks';
import type { ImportFacts, StagedChange } from './staged-types';
import { replaceText } from './texts';
import { applyReview, applyVerdicts } from './verdicts';

export const newStagedChange = (added: boolean, firstFile: number, ownSource: boolean): StagedChange => ({
  added,
  firstFile,
  ownSource,
  edits: [],
  given: {},
  details: { url: null, published: null, note: null },
  verdicts: [],
  reviewed: false,
  undecided: [],
  marks: {},
});

/** Whether a row holds any of the analyst's work, which waits until the import ends. */
export const holdsWork = (row: IncomingArticle) =>
  row.reviewed || row.confirmed.length + row.rejected.length > 0 || Boolean(row.note || row.starred || row.archived);

export function stageRow(
  change: StagedChange,
  row: IncomingArticle,
  { isEdit, isRepeat }: Record<'isEdit' | 'isRepeat', boolean>,
): void {
  const { title, body, html, url, published, note = null } = row;
  if (isEdit) change.edits.push({ title, body, html });
  if (!isRepeat) change.details = { url, published, note };
  const verdicts = new Map(change.verdicts);
  for (const name of row.rejected) verdicts.set(name, false);
  for (const name of row.confirmed) verdicts.set(name, true);
  change.verdicts = [...verdicts];
  change.undecided.push(...(row.undecided ?? []));
  change.reviewed ||= row.reviewed;
  for (const mark of FILE_MARKS) if (row[mark] !== undefined) change.marks[mark] ||= row[mark];
}

/** Returns whether the article changed. */
export function applyStagedChange(
  library: Library,
  article: number,
  change: StagedChange,
  facts: ImportFacts,
): boolean {
  // The sample can be removed at any time.
  if (!library.value('SELECT 1 FROM articles WHERE id = ?', article)) return false;
  let edited = false;
  for (const edit of change.edits) edited = replaceText(library, article, edit) || edited;
  if (edited) library.run('UPDATE articles SET updated_at = ? WHERE id = ?', Date.now(), article);
  for (const [origin, hash] of Object.entries(change.given)) storeGivenText(library, article, origin, hash);
  if (facts.split) library.run('UPDATE articles SET split_given = 1 WHERE id = ?', article);
  const retagged = applyVerdicts(library, article, change, facts);
  const { changes } = library.run(
    `UPDATE articles SET (url, published, note, split) = (
       coalesce(@url, url), coalesce(@published, published), coalesce(note, @note), coalesce(@split, split))
     WHERE id = @article AND (url, published, note, split) IS NOT (
       coalesce(@url, url), coalesce(@published, published), coalesce(note, @note), coalesce(@split, split))`,
    { ...change.details, article, split: facts.split ?? null },
  );
  const reviewed = change.reviewed && applyReview(library, article, change, facts, retagged);
  inheritWork(library, article, !change.reviewed && change.verdicts.length === 0);
  const marked = applyMarks(library, article, change, facts.startedAt);
  return edited || retagged || reviewed || marked || changes > 0;
}
