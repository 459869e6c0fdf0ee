import { TAG_COLORS, type Tag } from '../../../shared/triage';
import { Problem } from '../../../shared/problem';
import type { Library } from '../db/library';

/** Names that differ only in case, width, spacing or the style of quotation marks are one tag. */
export const tagKey = (name: string) =>
  name.normalize('NFKC').toLowerCase().replaceAll(/\s+/g, ' ').replaceAll(/[“”]/g, '"').trim();

export const findTag = (library: Library, name: string) =>
  library.value<number>('SELECT id FROM tags WHERE key = ?', tagKey(name));

/** The tags that had this name before a rename or a merge, starting with the one that had it last. */
export const formerOwners = (library: Library, name: string) =>
  library.column<number>('SELECT tag_id FROM former_names WHERE key = ? ORDER BY position DESC', tagKey(name));

/** The tag that has this name, or else the last one that had it. */
export const resolveTag = (library: Library, name: string): number | undefined =>
  findTag(library, name) ?? formerOwners(library, name)[0];

export function requireTag(library: Library, name: string): number {
  const tag = findTag(library, name);
  if (tag === undefined) throw new Problem('unknownTag', { tag: name });
  return tag;
}

const COLORS = TAG_COLORS.filter((color) => color !== 'grey');

/** Counting every tag would make an import of thousands slow. */
const TAGS_COMPARED = 100;

function leastUsedColor(library: Library): string {
  const used = library.rows<{ color: string }>(
    "SELECT coalesce(color, 'blue') AS color FROM tags ORDER BY id DESC LIMIT ?",
    TAGS_COMPARED,
  );
  const uses = COLORS.map((own) => used.filter(({ color }) => color === own).length);
  return COLORS[uses.indexOf(Math.min(...uses))]!;
}

export const ensureTag = (library: Library, name: string): number =>
  findTag(library, name) ??
  Number(
    library.run('INSERT INTO tags (name, key, color) VALUES (?, ?, ?)', name, tagKey(name), leastUsedColor(library))
      .lastInsertRowid,
  );

/** For a model's label or a file's tag, which may go by a tag's former name. */
export const tagForLabel = (library: Library, name: string) => resolveTag(library, name) ?? ensureTag(library, name);

export const newestTag = (library: Library) => library.value<number>('SELECT coalesce(max(id), 0) FROM tags')!;

export const tagsWithNoExample = (library: Library) =>
  library.column<string>(
    'SELECT name FROM tags t WHERE NOT EXISTS (SELECT 1 FROM decisions WHERE tag_id = t.id AND confirmed = 1)',
  );

export const countTags = (library: Library) => library.value<number>('SELECT count(*) FROM tags')!;

const USES = '(SELECT count(*) FROM (SELECT 1 FROM decisions WHERE tag_id = t.id AND confirmed = 1 LIMIT 1000))';

const IS_STARTER = `EXISTS (SELECT 1 FROM model_tags WHERE tag_id = t.id AND model_id LIKE 'starter-%')
  AND NOT EXISTS (SELECT 1 FROM decisions WHERE tag_id = t.id AND confirmed = 1)`;

export const listTags = (library: Library, commonFirst = false): Tag[] =>
  library
    .rows<Omit<Tag, 'starter'> & { isStarter: number }>(
      `SELECT name, description, color, group_name AS "group", must_match AS mustMatch, must_not_match AS mustNotMatch,
         ${IS_STARTER} AS isStarter FROM tags t ORDER BY ${commonFirst ? `isStarter, ${USES} DESC, ` : ''}key`,
    )
    .map(({ isStarter, ...tag }) => (isStarter ? { ...tag, starter: true } : tag));
