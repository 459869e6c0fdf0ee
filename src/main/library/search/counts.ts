import { isDeepStrictEqual } from 'node:util';
import type { Tallies } from '../../../shared/triage';
import type { Library } from '../db/library';
import { BLOCK_SIZE, blocksOf, type Block, type PairKind } from './blocks';
import type { MatchSet } from './match-set';
import { Selection } from './selection';

/** What is counted: all the articles of one count once. */
export type Unit = 'stories' | 'events';

/** For each key, the number of its story or event, or 0 if it is the only article there, as most are. */
function numberGroups(blocks: Block[], unit: Unit): Uint32Array {
  const groups = new Uint32Array((blocks.at(-1)?.first ?? 0) + BLOCK_SIZE);
  // An open hash table. A Map of half a million numbers takes ten times as long.
  const size = 2 ** Math.ceil(Math.log2(2 * BLOCK_SIZE * (blocks.length + 1)));
  const [values, firstKeys] = [new Float64Array(size), new Uint32Array(size)];
  let count = 0;
  for (const { first, marks, [unit]: own } of blocks) {
    for (let i = 0; i < BLOCK_SIZE; i++) {
      if (marks[i] === 0) continue;
      // Stories are hashes already, and events are keys, which fill the table in order.
      let slot = own[i]! & (size - 1);
      const step = (Math.imul(own[i]!, 0x9e3779b1) >>> 8) | 1;
      while (firstKeys[slot] !== 0 && values[slot] !== own[i]) slot = (slot + step) & (size - 1);
      values[slot] = own[i]!;
      if (firstKeys[slot] === 0) firstKeys[slot] = first + i;
      else groups[first + i] = groups[firstKeys[slot]!] ||= ++count;
    }
  }
  return groups;
}

const lastGroups: Partial<Record<Unit, { blocks: Block[]; groups: Uint32Array }>> = {};

/** Most changes, such as reading an article, leave the groups as they were. */
function groupsOf(blocks: Block[], unit: Unit): Uint32Array {
  const last = lastGroups[unit];
  const isSame = (block: Block, i: number) => {
    const old = last!.blocks[i]!;
    return block === old || (block.first === old.first && isDeepStrictEqual(block[unit], old[unit]));
  };
  const groups =
    last?.blocks.length === blocks.length && blocks.every(isSame) ? last.groups : numberGroups(blocks, unit);
  lastGroups[unit] = { blocks, groups };
  return groups;
}

function count<T>(
  library: Library,
  query: string,
  unit: Unit,
  counted: (matches: MatchSet, groups: Uint32Array, blocks: Block[]) => T,
): T {
  return library.read(() => {
    const blocks = blocksOf(library);
    return counted(new Selection(library, query).matchSet(blocks), groupsOf(blocks, unit), blocks);
  });
}

function countGroups(matches: MatchSet, groups: Uint32Array): number {
  const seen = new Uint8Array(groups.length);
  let total = 0;
  for (let key = 0; key < matches.length; key++) {
    if (matches[key] === 0) continue;
    const group = groups[key]!;
    if (group === 0 || seen[group] === 0) total++;
    seen[group] = 1;
  }
  return total;
}

export const countMatches = (library: Library, query: string, unit: Unit = 'stories') =>
  count(library, query, unit, countGroups);

/** For each bin, how many groups have a matching article that is paired with an id of that bin. Bin 0 is for other ids. */
function tally(lists: Uint32Array[], matches: MatchSet, groups: Uint32Array, binOf: Uint32Array): Uint32Array {
  // The groups of each bin are chained together, so that one pass over each tells which are new.
  const size = lists.reduce((sum, pairs) => sum + pairs.length / 2, 1);
  const [members, links] = [new Uint32Array(size), new Uint32Array(size)];
  const [heads, totals] = [new Uint32Array(binOf.length), new Uint32Array(binOf.length)];
  let at = 0;
  for (const pairs of lists) {
    for (let i = 0; i < pairs.length; i += 2) {
      const key = pairs[i]!;
      const bin = binOf[pairs[i + 1]!] ?? 0;
      if (groups[key] === 0) totals[bin]! += matches[key]!;
      else if (matches[key] === 1) {
        members[++at] = groups[key]!;
        links[at] = heads[bin]!;
        heads[bin] = at;
      }
    }
  }
  const lastBin = new Uint32Array(groups.length);
  for (let bin = 1; bin < heads.length; bin++) {
    for (let link = heads[bin]!; link !== 0; link = links[link]!) {
      if (lastBin[members[link]!] !== bin) totals[bin]!++;
      lastBin[members[link]!] = bin;
    }
  }
  return totals;
}

/** How many of the matching stories or events each tag, source, folder and company has. Largest first. */
export const tallies = (library: Library, query: string, unit: Unit = 'stories'): Tallies =>
  count(library, query, unit, (matches, groups, blocks) => {
    /** `names` selects each id with its name, and the id that it is counted under. */
    function named(names: string, kinds: PairKind[]): [string, number][] {
      const rows = library.rows<{ id: number; name: string; bin: number }>(`${names} ORDER BY name`);
      if (rows.length === 0) return [];
      const binOf = new Uint32Array(rows.reduce((most, { id }) => Math.max(most, id), 0) + 1);
      for (const { id, bin } of rows) binOf[id] = bin;
      const totals = tally(
        blocks.flatMap(({ pairs }) => kinds.map((kind) => pairs[kind])),
        matches,
        groups,
        binOf,
      );
      return rows
        .flatMap(({ id, name }): [string, number][] => (totals[id] ? [[name, totals[id]]] : []))
        .sort((a, b) => b[1] - a[1]);
    }
    return {
      tags: named('SELECT id, name, id AS bin FROM tags', ['confirmed', 'suggested']),
      sources: named('SELECT id, name, id AS bin FROM sources', ['sources']),
      // A folder goes by its first feed.
      folders: named(
        "SELECT source_id AS id, folder AS name, min(source_id) OVER (PARTITION BY folder) AS bin FROM feeds WHERE folder != ''",
        ['sources'],
      ),
      companies: named('SELECT id, name, id AS bin FROM companies', ['companies']),
    };
  });
