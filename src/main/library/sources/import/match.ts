import type { Library } from '../../db/library';
import { IS_SAMPLE } from '../sample';
import { datesAgree, isEditOf, isItemEditOf, type Version } from './identity';
import type { PreparedArticle } from './prepare';

export interface Candidate extends Version {
  id: number;
  sourceId: number;
  textHash: string;
}

const CANDIDATE = 'SELECT id, source_id AS sourceId, text_hash AS textHash, title, body, url, published FROM articles';
export const HAD_NO_GUID = "(external_id = url OR external_id GLOB 'tw-*')";
/** Items with no guid and no link of their own are looked for among this many of their feed's newest. */
const RECENT = 200;

/** While an item shares its guid with another, it goes by its link or its text instead, so its id comes and goes. */
function underOtherId(library: Library, row: PreparedArticle, sourceId: number): Candidate | undefined {
  return library
    .rows<Candidate>(
      `${CANDIDATE} WHERE id IN (
         SELECT id FROM articles WHERE text_hash = @hash UNION SELECT article_id FROM earlier_texts WHERE text_hash = @hash)
       AND +source_id = @sourceId AND url IS @url AND (@unnamed OR ${HAD_NO_GUID}) ORDER BY id DESC`,
      { hash: row.textHash, sourceId, url: row.url, unnamed: Number(row.idKind === 'unnamed') },
    )
    .find((stored) => (row.idKind === 'unnamed' ? stored.published === row.published : datesAgree(stored, row)));
}

const HAS_TEXT = (hash: string) =>
  `EXISTS (SELECT 1 FROM articles WHERE text_hash = ${hash}) OR EXISTS (SELECT 1 FROM earlier_texts WHERE text_hash = ${hash})`;

export const countKnownTexts = (library: Library, hashes: string[]) =>
  library.value<number>(`SELECT count(*) FROM json_each(?) WHERE ${HAS_TEXT('value')}`, JSON.stringify(hashes))!;

const IS_KNOWN = `SELECT ${HAS_TEXT('?')} OR EXISTS (SELECT 1 FROM articles WHERE source_id = ? AND external_id = ?)`;

/** A quick test that spares most of a table's rows the searches below: neither its text nor its id is known. */
export const isPlainlyNew = (library: Library, row: PreparedArticle, sourceId: number) =>
  !row.idKind && !library.value(IS_KNOWN, row.textHash, row.textHash, sourceId, row.id);

/** The article with this row's id that has, or once had, exactly its text. A renamed file is found this way. */
export function findCopy(library: Library, row: PreparedArticle, sourceId: number): Candidate | undefined {
  // A document's id is only its file's name.
  const sameId = row.idKind === 'document' ? '@id IS NOT NULL' : 'external_id = @id';
  const candidates = library.rows<Candidate>(
    `${CANDIDATE} WHERE id IN (
       SELECT id FROM articles WHERE text_hash = @hash AND ${sameId}
       UNION SELECT article_id FROM earlier_texts WHERE text_hash = @hash)
     AND ${sameId} ORDER BY text_hash != @hash, id`,
    { hash: row.textHash, id: row.id },
  );
  const own = candidates.filter((stored) => stored.sourceId === sourceId);
  const isItem = row.idKind === 'guid' || row.idKind === 'unnamed';
  // A row that names its source is looked for only there, as a feed's item is.
  const elsewhere = row.source === null && !isItem ? candidates : [];
  const copy = [...own, ...elsewhere].find((stored) => datesAgree(stored, row)) ?? own[0];
  return copy ?? (isItem ? underOtherId(library, row, sourceId) : undefined);
}

/** The article that a table's row with no body stands for, as in an export of headlines. Such a row says nothing about the text. */
export function findByHeadline(library: Library, row: PreparedArticle, sourceId: number): Candidate | undefined {
  if (row.body || row.idKind) return undefined;
  const sql = `${CANDIDATE} WHERE source_id = ? AND external_id = ? AND title = ? AND coalesce(url = ?, 1) ORDER BY id`;
  const found = library.rows<Candidate>(sql, sourceId, row.id, row.title, row.url);
  return found.find(({ published }) => published === row.published) ?? found.find((stored) => datesAgree(stored, row));
}

/** With no guid, an item's id changes with its text, or when another item takes its link. */
function unnamedVersions(library: Library, row: PreparedArticle, sourceId: number): Candidate[] {
  return library
    .rows<Candidate>(
      `${CANDIDATE} WHERE id IN (SELECT id FROM articles WHERE source_id = @sourceId ORDER BY id DESC LIMIT ${RECENT})
     AND url IS @url AND (title = @title OR body = @body) ORDER BY id DESC`,
      { sourceId, url: row.url, title: row.title, body: row.body },
    )
    .filter((stored) => {
      // Some feeds stamp every item with the time of the fetch.
      if (stored.textHash === row.textHash) return datesAgree(stored, row);
      const sameBody = row.published !== null && row.body !== '' && stored.body === row.body;
      return stored.published === row.published && (sameBody || isEditOf(stored, row, false));
    });
}

/** The stored articles that a row may be a version of. `kin` are the sources of which this file is another version. */
export function findVersions(library: Library, row: PreparedArticle, sourceId: number, kin: Set<number>): Candidate[] {
  const sources = JSON.stringify(row.source === null ? [sourceId, ...kin] : [sourceId]);
  const inSources = 'source_id IN (SELECT value FROM json_each(?))';
  const sameId = library.rows<Candidate>(
    `${CANDIDATE} WHERE ${inSources} AND external_id = ? AND NOT ${IS_SAMPLE} ORDER BY id DESC LIMIT ${RECENT}`,
    sources,
    row.id,
  );
  if (row.idKind === 'guid') {
    const sql = `${CANDIDATE} WHERE source_id = ? AND external_id = ? ORDER BY id DESC LIMIT ${RECENT}`;
    const byLink = library.rows<Candidate>(sql, sourceId, row.url).filter((stored) => datesAgree(stored, row));
    return [...byLink, ...sameId].filter((stored) => isItemEditOf(stored, row));
  }
  if (row.idKind === 'unnamed')
    return [...sameId.filter((stored) => isItemEditOf(stored, row)), ...unnamedVersions(library, row, sourceId)];

  // A text that is stored under another id has been renumbered, not edited.
  if (
    sameId.length === 0 ||
    library.value(`SELECT 1 FROM articles WHERE text_hash = ? AND +${inSources}`, row.textHash, sources)
  )
    return [];
  return sameId.filter((stored) => isEditOf(stored, row, kin.has(stored.sourceId)));
}
