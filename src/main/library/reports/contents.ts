import type { Library } from '../db/library';
import { resolveTag } from '../triage/tags';

/** Today's name of the tag that a query means by this one. */
export const tagNameOf = (library: Library, name: string) =>
  library.value<string>('SELECT name FROM tags WHERE id = ?', resolveTag(library, name) ?? null);

export const earliestTime = (library: Library, keys: number[]) =>
  library.value<number | null>(
    'SELECT min(coalesce(published, added_at)) FROM json_each(?) CROSS JOIN articles a ON a.id = value',
    JSON.stringify(keys),
  );
