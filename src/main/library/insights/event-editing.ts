// Changes to which articles are in which event. Each must run inside a transaction.
import { Problem } from '../../../shared/problem';
import { addsFacts } from '../../ml/cluster/new-facts';
import type { Library } from '../db/library';
import { getTexts } from '../triage/articles';
import { eventOf, flashesOf, lateFlashes, seenAt, withWholeEvents } from './events';

/** A chain of like flashes could otherwise grow without end. The analyst may join more. */
const MOST_FLASHES = 300;

function choose(library: Library, keys: number[]): void {
  library.run(
    'UPDATE article_events SET event = ?, is_chosen = 1 WHERE article_id IN (SELECT value FROM json_each(?))',
    [keys.reduce((a, b) => Math.min(a, b)), JSON.stringify(keys)],
  );
}

function requireEvent(library: Library, key: number): number {
  const event = eventOf(library, key);
  if (event === undefined) throw new Problem('unknownArticle');
  return event;
}

export function joinEvents(library: Library, keys: number[]): void {
  if (new Set(keys.map((key) => requireEvent(library, key))).size < 2) throw new Problem('oneEventAlready');
  choose(library, withWholeEvents(library, keys));
}

/** A flash takes its copies with it, unless they are all that the event has. */
export function splitEvent(library: Library, keys: number[]): void {
  if (new Set(keys.map((key) => requireEvent(library, key))).size > 1) throw new Problem('splitOneEvent');
  const all = withWholeEvents(library, keys);
  const copies = library.column<number>(
    'SELECT id FROM articles WHERE story IN (SELECT story FROM json_each(?) k CROSS JOIN articles a ON a.id = k.value)',
    JSON.stringify(keys),
  );
  const leaving = [new Set(copies), new Set(keys)].find((some) => all.some((key) => !some.has(key)));
  if (!leaving) throw new Problem('nothingToSplit');
  for (const leaves of [true, false])
    choose(
      library,
      all.filter((key) => leaving.has(key) === leaves),
    );
}

export function setLowered(library: Library, key: number, on: boolean): void {
  const event = requireEvent(library, key);
  if (on) library.run('INSERT OR IGNORE INTO lowered_articles VALUES (?, ?)', key, Date.now());
  else
    library.run(
      'DELETE FROM lowered_articles WHERE article_id IN (SELECT article_id FROM article_events WHERE event = ?)',
      event,
    );
}

/** Makes one event of those of these articles, and returns whether any moved. What the analyst has placed stays where it is. */
export function mergeEvents(library: Library, keys: number[]): boolean {
  const [kept, ...others] = library.rows<Record<'event' | 'size' | 'isChosen', number>>(
    `SELECT event, count(*) AS size, max(is_chosen) AS isChosen FROM article_events
     WHERE event IN (SELECT event FROM json_each(?) k CROSS JOIN article_events ON article_id = k.value)
     GROUP BY event ORDER BY isChosen DESC, event`,
    JSON.stringify(keys),
  );
  let size = kept?.size ?? 0;
  const moved = others.filter((other) => !other.isChosen && (size += other.size) <= MOST_FLASHES);
  for (const { event } of moved) library.run('UPDATE article_events SET event = ? WHERE event = ?', kept!.event, event);
  return moved.length > 0;
}

/** The latest choice outranks the earlier ones, even where the event has not grown, as when a flash is edited. */
export function rankHeadline(library: Library, key: number, rank: number): void {
  library.run(
    `UPDATE article_events AS own SET headline_rank = max(?, (
       SELECT coalesce(max(headline_rank), 0) + 1 FROM article_events WHERE event = own.event AND article_id != own.article_id))
     WHERE article_id = ?`,
    [rank, key],
  );
}

/** A late flash that says nothing new is as read and as archived as its event. Any other leaves the event updated. */
export function settleLateFlashes(library: Library, key: number): void {
  const event = eventOf(library, key) ?? 0;
  const isSeen = `SELECT 1 FROM article_events CROSS JOIN articles ON id = article_id
    WHERE event = ? AND coalesce(read_at, archived_at) IS NOT NULL`;
  if (!library.value(isSeen, event)) return;
  const flashes = flashesOf(library, event);
  const late = lateFlashes(flashes).map((flash) => flash.key);
  if (late.length === 0) return;
  const seen = flashes.filter((flash) => seenAt(flash) < Infinity);
  const known = getTexts(
    library,
    seen.map((flash) => flash.key),
  );
  const { readAt, archivedAt } = seen.at(-1)!;
  for (const text of getTexts(library, late))
    if (!addsFacts(text, known))
      library.run('UPDATE articles SET read_at = ?, archived_at = ? WHERE id = ?', readAt, archivedAt, text.key);
}
