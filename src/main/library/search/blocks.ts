// Counting in SQL takes seconds in a large library. So what counts need is kept in flat arrays, a block of articles at
// a time, in memory and in the cache folder. Only a block whose stamp has changed is read from the database again.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { readSnapshot, writeSnapshot } from '../../ml/snapshot';
import { BLOCK_BITS } from '../db/format-5/search';
import type { Library } from '../db/library';
import { SORT_TIME } from './conditions';

export const BLOCK_SIZE = 1 << BLOCK_BITS;
export const MARKS = { present: 1, reviewed: 2, read: 4, archived: 8 };

/** It is part of each stamp, so that raising it makes the stored blocks stale. */
const LAYOUT = 3;

const PAIRS = {
  confirmed: 'article_id, tag_id AS id FROM decisions WHERE confirmed = 1 AND',
  suggested: 'article_id, tag_id AS id FROM open_suggestions WHERE',
  companies: 'article_id, company_id AS id FROM mentions WHERE',
  sources: 'id AS article_id, source_id AS id FROM articles WHERE',
};
export type PairKind = keyof typeof PAIRS;

export interface Block {
  stamp: string;
  /** The key that its first place stands for. */
  first: number;
  marks: Uint8Array;
  /** A hash of each article's story. */
  stories: Float64Array;
  events: Uint32Array;
  /** When each article was added, and the time that it is sorted by. */
  arrivals: Float64Array;
  times: Float64Array;
  /** An article's key and then the id of a tag, a company or a source, again and again. */
  pairs: Record<PairKind, Uint32Array>;
}

/** Two rounds of FNV, for 52 bits. It is never 0. */
function hashOf(story: string): number {
  let [low, high] = [0x811c9dc5, 0x1b873593];
  for (let i = 0; i < story.length; i++) {
    low = Math.imul(low ^ story.charCodeAt(i), 0x01000193);
    high = Math.imul(high ^ story.charCodeAt(i), 0x5bd1e995) ^ (high >>> 15);
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0) + 1;
}

type Row = [key: number, story: string, event: number, arrival: number, time: number, marks: number];

function readBlock(library: Library, first: number, stamp: string): Block {
  const range = [first, first + BLOCK_SIZE - 1];
  const [marks, events] = [new Uint8Array(BLOCK_SIZE), new Uint32Array(BLOCK_SIZE)];
  const [stories, arrivals, times] = [
    new Float64Array(BLOCK_SIZE),
    new Float64Array(BLOCK_SIZE),
    new Float64Array(BLOCK_SIZE),
  ];
  const rows = library.value<string>(
    `SELECT json_group_array(json_array(id, story, event, added_at, ${SORT_TIME}, ${MARKS.present} + ${MARKS.reviewed} * (reviewed_through IS NOT NULL)
       + ${MARKS.read} * (read_at IS NOT NULL) + ${MARKS.archived} * (archived_at IS NOT NULL)))
     FROM articles LEFT JOIN article_events ON article_id = id WHERE id BETWEEN ? AND ?`,
    range,
  )!;
  for (const [key, story, event, arrival, time, own] of JSON.parse(rows) as Row[]) {
    const at = key - first;
    [marks[at], stories[at], events[at], arrivals[at], times[at]] = [own, hashOf(story), event, arrival, time];
  }
  const pairs = Object.entries(PAIRS).map(([kind, from]) => {
    const sql = `SELECT group_concat(article_id || ',' || id) FROM (SELECT ${from} article_id BETWEEN ? AND ?)`;
    return [kind, Uint32Array.from(JSON.parse(`[${library.value<string>(sql, range) ?? ''}]`) as number[])];
  });
  return { stamp, first, marks, stories, events, arrivals, times, pairs: Object.fromEntries(pairs) as Block['pairs'] };
}

const folderOf = (library: Library) => join(library.folder, 'cache', 'blocks');

function saveBlock(library: Library, block: Block): Block {
  try {
    mkdirSync(folderOf(library), { recursive: true, mode: 0o700 });
    writeSnapshot(join(folderOf(library), String(block.first)), block);
  } catch {
    // On a full disk, counts are only slower after the next start.
  }
  return block;
}

const kept = new WeakMap<Library, Map<number, Block>>();

/** All the blocks in order, up to date. Undefined if more than `mostRead` would have to be read from the database. */
export function blocksOf(library: Library): Block[];
export function blocksOf(library: Library, mostRead: number): Block[] | undefined;
export function blocksOf(library: Library, mostRead = Infinity): Block[] | undefined {
  const blocks = kept.get(library) ?? kept.set(library, new Map()).get(library)!;
  return library.read(() => {
    const stamps = library.rows<Pick<Block, 'first' | 'stamp'>>(
      `SELECT block << ${BLOCK_BITS} AS first, '${LAYOUT} ' || stamp AS stamp FROM article_blocks
       WHERE EXISTS (SELECT 1 FROM articles WHERE id BETWEEN first AND first + ${BLOCK_SIZE - 1}) ORDER BY block`,
    );
    const stale = stamps.filter(({ first, stamp }) => {
      if (blocks.get(first)?.stamp === stamp) return false;
      const stored = readSnapshot<Block>(join(folderOf(library), String(first)));
      return stored?.stamp !== stamp || !blocks.set(first, stored);
    });
    if (stale.length > mostRead) return undefined;
    for (const { first, stamp } of stale) blocks.set(first, saveBlock(library, readBlock(library, first, stamp)));
    return stamps.map(({ first }) => blocks.get(first)!);
  });
}
