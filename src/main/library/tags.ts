import type { TagCount } from '../../shared/articles';
import type { Library } from './library';

/** Names that differ only in case, width, spacing or the style of quotation marks are one tag. */
export const tagKey = (name: string) =>
  name.normalize('NFKC').toLowerCase().replaceAll(/\s+/g, ' ').replaceAll(/[“”]/g, '"').trim();

export const findTag = (library: Library, name: string) =>
  library.value<number>('SELECT id FROM tags WHERE key = ?', tagKey(name));

export const ensureTag = (library: Library, name: string): number =>
  findTag(library, name) ??
  Number(library.run('INSERT INTO tags (name, key) VALUES (?, ?)', name, tagKey(name)).lastInsertRowid);

export const newestTag = (library: Library) => library.value<number>('SELECT coalesce(max(id), 0) FROM tags')!;

/** The tags in use, commonest first. */
export const countTags = (library: Library) =>
  library.rows<TagCount>(`
    SELECT * FROM (
      SELECT name,
        (SELECT count(*) FROM decisions WHERE tag_id = t.id AND confirmed = 1) AS confirmed,
        (SELECT count(*) FROM open_suggestions WHERE tag_id = t.id) AS suggested
      FROM tags t)
    WHERE confirmed + suggested > 0 ORDER BY confirmed + suggested DESC, name`);
