import type { Library } from '../db/library';

/** The tags that have a query which their suggestions must match, or must not. */
export const steeredTags = (library: Library) =>
  library.rows<{ id: number; name: string }>(
    "SELECT id, name FROM tags WHERE must_match != '' OR must_not_match != ''",
  );
