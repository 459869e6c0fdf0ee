import { absorb, addFormerName } from '../triage/tag-editing';
import { queriesName } from '../triage/tag-queries';
import { ensureTag, findTag, resolveTag } from '../triage/tags';
import type { Library } from './library';
import type { RowReversal } from './row-reversal';
import type { LoggedChange } from './undo-log';

/** Of two decisions on one article, the analyst's stands over a file's, and otherwise the later one. */
const KEEP_THE_STRONGER = `ON CONFLICT DO UPDATE SET (confirmed, origin, decided_at) = (excluded.confirmed, excluded.origin, excluded.decided_at)
  WHERE (excluded.origin != 'import', excluded.decided_at) > (origin != 'import', decided_at)`;

/** No real key has a capital. */
const displacedKey = (tag: number) => `Displaced ${tag}`;

/**
 * Takes back one step's changes to tags. Since that step, imports and other processes may have taken a tag's name or
 * used the tag, and none of their work may be lost. What is done about it is logged too, so the way back is exact.
 */
export class TagReversal {
  /** Tags that had to give way to one that takes its name back, each with its real key. */
  private readonly displaced = new Map<number, string>();
  /** Tags that the step would remove, but that have decisions or rules from elsewhere. */
  private readonly inUse = new Set<number>();
  /** Keys that tags have given up, each with its tag. */
  private readonly givenUp = new Map<string, number>();
  private readonly restoredFormerKeys = new Set<string>();

  /** `since` is when the step was made. */
  constructor(
    private readonly library: Library,
    private readonly rows: RowReversal,
    private readonly since: number,
  ) {}

  reverse(change: LoggedChange): void {
    const { table, before, after } = change;
    if (table === 'former_names' && before) this.restoredFormerKeys.add(String(before.key));
    if (table !== 'tags') return this.rows.reverse(change);

    const tag = Number((before ?? after)!.id);
    if (!before && this.isUsed(tag)) return void this.inUse.add(tag);
    if (before?.key !== undefined) {
      // It has been renamed again, or merged away.
      if (after && this.keyOf(tag) !== after.key) return;
      this.makeRoom(String(before.key), tag);
      if (after && after.key !== before.key) this.givenUp.set(String(after.key), tag);
    }
    this.rows.reverse(change);
  }

  /** Call it after the last change. `isRedo` tells a deletion made again from a new tag taken back. */
  finish(isRedo: boolean): void {
    const { library } = this;
    for (const [key, tag] of this.givenUp) if (this.keyOf(tag)) this.followName(key, tag);
    for (const [tag, key] of this.displaced) {
      if (!this.keyOf(tag)) continue;
      const holder = findTag(library, key);
      if (holder === undefined) library.run('UPDATE tags SET key = ? WHERE id = ?', key, tag);
      else this.join(tag, holder);
    }
    for (const tag of this.inUse) if (isRedo && this.keyOf(tag)) this.removeAgain(tag);
  }

  private keyOf(tag: number): string | undefined {
    return this.library.value<string>('SELECT key FROM tags WHERE id = ?', tag);
  }

  private isUsed(tag: number): boolean {
    const sql = 'SELECT 1 FROM decisions WHERE tag_id = @tag UNION ALL SELECT 1 FROM rules WHERE tag_id = @tag';
    return Boolean(this.library.value(sql, { tag }));
  }

  private makeRoom(key: string, forTag?: number): void {
    const holder = this.library.value<number>('SELECT id FROM tags WHERE key = ?', key);
    if (holder === undefined || holder === forTag) return;
    this.displaced.set(holder, key);
    this.library.run('UPDATE tags SET key = ? WHERE id = ?', displacedKey(holder), holder);
  }

  private moveDecisions(tag: number, heir: number, after = -1): void {
    const [own, values] = ['tag_id = @tag AND decided_at > @after', { tag, heir, after }];
    this.library.run(
      `INSERT INTO decisions SELECT article_id, @heir, confirmed, origin, decided_at FROM decisions WHERE ${own} ${KEEP_THE_STRONGER}`,
      values,
    );
    this.library.run(`DELETE FROM decisions WHERE ${own}`, values);
  }

  private join(tag: number, heir: number): void {
    this.moveDecisions(tag, heir);
    absorb(this.library, { tag, heir });
  }

  /** After a merge, later work follows the rest. After a deletion it goes to a new tag, which old reviews do not deny. */
  private removeAgain(tag: number): void {
    const { library } = this;
    const name = library.value<string>('SELECT name FROM tags WHERE id = ?', tag)!;
    const key = this.keyOf(tag)!;
    this.makeRoom(key);
    const mergedInto = this.restoredFormerKeys.has(key) ? resolveTag(library, name) : undefined;
    if (mergedInto === undefined) this.join(tag, ensureTag(library, name));
    else absorb(library, { tag, heir: mergedInto });
  }

  /** What was decided under a name goes to the tag that has it now. If none has, files and queries may go on using it. */
  private followName(key: string, tag: number): void {
    const { library, since } = this;
    if (key === displacedKey(tag)) return;
    const holder = findTag(library, key);
    if (holder === tag) return;
    if (holder !== undefined) return this.moveDecisions(tag, holder, since);
    const wasUsed = library.value('SELECT 1 FROM decisions WHERE tag_id = ? AND decided_at > ?', tag, since);
    if (wasUsed || (resolveTag(library, key) === undefined && queriesName(library, key)))
      addFormerName(library, key, tag);
  }
}
