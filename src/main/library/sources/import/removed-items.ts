// A feed may list an item for longer than the library keeps it, and with no date to show that it is old.
import type { Library } from '../../db/library';
import { HAD_NO_GUID } from './match';
import type { PreparedArticle } from './prepare';

/** An item is forgotten once its feed has not listed it for this long. */
const REMEMBERED_MS = 365 * 86_400_000;
const FORGOTTEN_AT_ONCE = 500;

/** Call it just before the articles go. Their earlier texts count too: the feed's own is among them if a page replaced it. */
export function rememberRemovedItems(library: Library, articles: number[]): void {
  library.run(
    `WITH items AS MATERIALIZED (
       SELECT a.id, source_id, text_hash, external_id, url FROM json_each(@keys) k CROSS JOIN articles a ON a.id = k.value
       WHERE +source_id IN (SELECT source_id FROM feeds UNION SELECT id FROM sources WHERE kind = 'feed'))
     INSERT OR REPLACE INTO removed_items
     SELECT source_id, text_hash, external_id, url, @now FROM items
     UNION ALL SELECT source_id, e.text_hash, external_id, url, @now FROM items CROSS JOIN earlier_texts e ON article_id = items.id`,
    { keys: JSON.stringify(articles), now: Date.now() },
  );
}

/** Returns whether retention has removed this item, and if so notes that its feed still lists it. */
export function recogniseRemovedItem(library: Library, source: number, item: PreparedArticle): boolean {
  // With no guid, an item's id changes with an edit, or when another item takes its link.
  const byLink = Number(item.idKind === 'unnamed' && item.published === null);
  const { changes } = library.run(
    `UPDATE removed_items SET seen_at = ?
     WHERE source_id = ? AND text_hash = ? AND (external_id = ? OR ((? OR (? AND ${HAD_NO_GUID})) AND url IS ?))`,
    [Date.now(), source, item.textHash, item.id, byLink, Number(item.idKind === 'guid'), item.url],
  );
  return changes > 0;
}

export function forgetUnlistedItems(library: Library, source: number): void {
  library.run(
    `DELETE FROM removed_items WHERE source_id = @source AND (text_hash, external_id) IN (
       SELECT text_hash, external_id FROM removed_items WHERE source_id = @source AND seen_at < @before LIMIT ${FORGOTTEN_AT_ONCE})`,
    { source, before: Date.now() - REMEMBERED_MS },
  );
}
