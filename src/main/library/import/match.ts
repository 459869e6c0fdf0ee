import type { IncomingArticle } from '../../../shared/articles';
import type { Library } from '../library';
import { IS_SAMPLE } from '../sample';
import { datesAgree, isEditOf, textHash, type Version } from './identity';

export interface Candidate extends Version {
  id: number;
  sourceId: number;
}

const CANDIDATE = 'SELECT id, source_id AS sourceId, title, body, url, published FROM articles';

/** The article with this row's id that has, or once had, exactly its text. A renamed file is found this way. */
export function findCopy(library: Library, row: IncomingArticle, sourceId: number): Candidate | undefined {
  const candidates = library.rows<Candidate>(
    `${CANDIDATE} WHERE id IN (
      SELECT id FROM articles WHERE text_hash = @hash UNION SELECT article_id FROM earlier_texts WHERE text_hash = @hash)
    AND external_id = @id ORDER BY id`,
    { hash: textHash(row), id: row.id },
  );
  const own = candidates.filter((stored) => stored.sourceId === sourceId);
  // A row that names its source is looked for only there.
  const elsewhere = row.source === null ? candidates : [];
  return [...own, ...elsewhere].find((stored) => datesAgree(stored, row)) ?? own[0];
}

/** The stored articles that a row may be an edit of. `kin` are the sources of which this file is another version. */
export function findEdited(library: Library, row: IncomingArticle, sourceId: number, kin: Set<number>): Candidate[] {
  const sources = row.source === null ? [sourceId, ...kin] : [sourceId];
  const inSources = 'source_id IN (SELECT value FROM json_each(?))';
  // A text that is stored under another id has been renumbered, not edited.
  if (
    library.value(
      `SELECT 1 FROM articles WHERE text_hash = ? AND +${inSources}`,
      textHash(row),
      JSON.stringify(sources),
    )
  )
    return [];
  return library
    .rows<Candidate>(
      `${CANDIDATE} WHERE ${inSources} AND external_id = ? AND NOT ${IS_SAMPLE} ORDER BY id DESC`,
      JSON.stringify(sources),
      row.id,
    )
    .filter((stored) => isEditOf(stored, row, kin.has(stored.sourceId)));
}
