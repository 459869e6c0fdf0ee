// Only a review speaks for every tag alike. A tag that the analyst adds here and there is no sample to measure by.
import { Cell } from '../../../shared/examples';
import type { Library } from '../db/library';
import { scopeOf } from '../training/dataset';
import { findTag } from '../triage/tags';

export interface Reviewed {
  key: number;
  story: string;
  isTest: 0 | 1;
  /** Whether the review queue chose it. */
  isPicked: 0 | 1;
}

/** Newest first. */
export const reviewedArticles = (library: Library) =>
  library.rows<Reviewed>(
    `SELECT id AS key, story, split IS 'test' AS isTest,
       split IS 'train' AND split_given AND taught_at IS NOT NULL AS isPicked FROM articles
     WHERE reviewed_through IS NOT NULL AND ${scopeOf(library)} ORDER BY id DESC`,
  );

/** Those that an import put in the test split, perhaps after a model had learned from them. */
export const givenTestArticles = (library: Library) =>
  library.column<number>(
    "SELECT id FROM articles WHERE reviewed_through IS NOT NULL AND split = 'test' AND split_given",
  );

export const storiesOf = (library: Library, keys: number[]) =>
  library.column<string>(
    'SELECT story FROM articles WHERE id IN (SELECT value FROM json_each(?))',
    JSON.stringify(keys),
  );

export const tagsWithExamples = (library: Library) =>
  library.column<string>(
    `SELECT name FROM tags WHERE EXISTS (
       SELECT 1 FROM decisions JOIN articles ON articles.id = article_id
       WHERE tag_id = tags.id AND confirmed = 1 AND ${scopeOf(library)}) ORDER BY id`,
  );

/**
 * What the reviews of these articles say of these tags. A guess that the analyst passed over counts as wrong:
 * if only the chosen ones counted, every guess would look right.
 */
export function reviewedCells(library: Library, keys: number[], names: string[]): Map<number, Uint8Array> {
  const ids = names.map((name) => findTag(library, name) ?? Infinity);
  const places = new Map(ids.map((id, place) => [id, place]));
  const rows = library.rows<{ key: number; through: number; known: string }>(
    `SELECT id AS key, reviewed_through AS through, (SELECT json_group_array(json_array(tag_id, cell)) FROM (
       SELECT tag_id, ${Cell.undecided} AS cell FROM undecided WHERE article_id = a.id AND taught_at IS NULL
       UNION ALL SELECT tag_id, confirmed FROM decisions WHERE article_id = a.id)) AS known
     FROM articles a WHERE id IN (SELECT value FROM json_each(?))`,
    JSON.stringify(keys),
  );
  return new Map(
    rows.map(({ key, through, known }) => {
      const cells = new Uint8Array(ids.length);
      for (let place = 0; place < ids.length; place++) if (ids[place]! > through) cells[place] = Cell.undecided;
      for (const [tag, cell] of JSON.parse(known) as [number, number][])
        if (tag <= through && places.has(tag)) cells[places.get(tag)!] = cell;
      return [key, cells];
    }),
  );
}
