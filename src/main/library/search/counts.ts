import { isDeepStrictEqual } from 'node:util';
import type { Tallies } from '../../../shared/triage';
import type { Library } from '../db/library';
import { BLOCK_SIZE, blocksOf, type Block, type PairKind } from './blocks';
import type { MatchSet } from './match-set';
import { Selection } from './selection';

/** What is counted: all the articles of one count once. */
export type Unit = 'stories' | 'events';

/** For each key, the key of the first article with the same story or event. */
function numberGroups(blocks: Block[], unit: Unit): Uint32Array {
  const groups = new Uint32Array((blocks.at(-1)?.first ?? 0) + BLOCK_SIZE);
  // An open hash table. A Map of half a million numbers takes ten times as long.
  const size = 2 ** Math.ceil(Math.log2(2 * BLOCK_SIZE * (blocks.length + 1)));
  const [values, firstKeys] = [new Float64Array(size), new Uint32Array(size)];
  for (const block of blocks) {
    const own = block[unit];
    for (let i = 0; i < BLOCK_SIZE; i++) {
      if (block.marks[i] === 0) continue;
      let slot = Math.imul(own[i]! | 0, 0x9e3779b1) & (size - 1);
      while (firstKeys[slot] !== 0 && values[slot] !== own[i]) slot = (slot + 1) & (size - 1);
      values[slot] = own[i]!;
      groups[block.first + i] = firstKeys[slot] ||= block.first + i;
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

export const countMatches = (library: Library, query: string, unit: Unit) =>
  count(library, query, unit, (matches, groups) => {
    const seen = new Uint8Array(groups.length);
    let total = 0;
    for (let key = 0; key < matches.length; key++) {
      if (matches[key] === 0 || seen[groups[key]!] === 1) continue;
      seen[groups[key]!] = 1;
      total++;
    }
    return total;
  });

/** For each id, or for what `binOf` makes of it, how many groups have a matching article that is paired with it. */
function tally(lists: Uint32Array[], matches: MatchSet, groups: Uint32Array, binOf?: Map<number, number>) {
  // The groups of each bin are chained together, so that one pass over each tells which are new.
  const size = lists.reduce((sum, pairs) => sum + pairs.length / 2, 1);
  const [members, links, heads] = [new Uint32Array(size), new Uint32Array(size), [] as number[]];
  let at = 0;
  for (const pairs of lists) {
    for (let i = 0; i < pairs.length; i += 2) {
      const bin = matches[pairs[i]!] === 0 ? undefined : binOf ? binOf.get(pairs[i + 1]!) : pairs[i + 1];
      if (bin === undefined) continue;
      members[++at] = groups[pairs[i]!]!;
      links[at] = heads[bin] ?? 0;
      heads[bin] = at;
    }
  }
  const [lastBin, totals] = [new Uint32Array(groups.length), new Map<number, number>()];
  heads.forEach((head, bin) => {
    let total = 0;
    for (let link = head; link !== 0; link = links[link]!) {
      if (lastBin[members[link]!] !== bin) total++;
      lastBin[members[link]!] = bin;
    }
    totals.set(bin, total);
  });
  return totals;
}

/** How many of the matching stories or events each tag, source, folder and company has. Largest first. */
export const tallies = (library: Library, query: string, unit: Unit = 'stories'): Tallies =>
  count(library, query, unit, (matches, groups, blocks) => {
    function named(names: string, kinds: PairKind[], binOf?: Map<number, number>): [string, number][] {
      const lists = blocks.flatMap(({ pairs }) => kinds.map((kind) => pairs[kind]));
      const totals = tally(lists, matches, groups, binOf);
      return library
        .rows<{ id: number; name: string }>(`${names} ORDER BY 2`)
        .flatMap(({ id, name }): [string, number][] => (totals.has(id) ? [[name, totals.get(id)!]] : []))
        .sort((a, b) => b[1] - a[1]);
    }
    // A folder goes by its first feed.
    const folders = library.rows<Record<'id' | 'first', number>>(
      "SELECT source_id AS id, min(source_id) OVER (PARTITION BY folder) AS first FROM feeds WHERE folder != ''",
    );
    return {
      tags: named('SELECT id, name FROM tags', ['confirmed', 'suggested']),
      sources: named('SELECT id, name FROM sources', ['sources']),
      folders: named(
        'SELECT source_id AS id, folder AS name FROM feeds',
        folders.length > 0 ? ['sources'] : [],
        new Map(folders.map(({ id, first }) => [id, first])),
      ),
      companies: named('SELECT id, name FROM companies', ['companies']),
    };
  });
