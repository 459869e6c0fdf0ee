import type { TagHistory } from '../../../shared/quality';
import type { Library } from '../db/library';
import { findTag } from '../triage/tags';

const DAY_MS = 86_400_000;
/** Within a day, a tag gets another point only when its examples have grown by this much. */
const GROWTH = 1.2;

type Point = TagHistory['scores'][number];

export function addHistoryPoint(library: Library, name: string, point: Point): void {
  const tag = findTag(library, name);
  if (tag === undefined) return;
  const [last] = library.rows<Pick<Point, 'at' | 'examples' | 'f1'>>(
    'SELECT measured_at AS at, examples, f1 FROM tag_history WHERE tag_id = ? ORDER BY measured_at DESC LIMIT 1',
    tag,
  );
  if (last?.f1 === point.f1 && last.examples === point.examples) return;
  if (last && point.at - last.at < DAY_MS && point.examples < GROWTH * last.examples + 1)
    // Its count of examples stays, or steady growth would never add up to a new point.
    library.run(
      'UPDATE tag_history SET (f1, low, high) = (?, ?, ?) WHERE tag_id = ? AND measured_at = ? AND examples = ?',
      [point.f1, point.low, point.high, tag, last.at, point.examples],
    );
  else
    library.run('INSERT OR IGNORE INTO tag_history VALUES (@tag, @at, @examples, @f1, @low, @high)', { tag, ...point });
}

export const historyPoints = (library: Library, tag: number) =>
  library.rows<Point>(
    'SELECT measured_at AS at, examples, f1, low, high FROM tag_history WHERE tag_id = ? ORDER BY measured_at',
    tag,
  );

/** Every answer to a model's suggestion of the tag, oldest first. */
export const answersOverTime = (library: Library, tag: number) =>
  library.rows<{ at: number; confirmed: 0 | 1 }>(
    `SELECT min(answered_at) AS at, confirmed FROM decisions JOIN answered USING (article_id, tag_id)
     WHERE tag_id = ? GROUP BY article_id ORDER BY at`,
    tag,
  );
