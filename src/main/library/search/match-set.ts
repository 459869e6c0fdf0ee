// The articles that match a query, as one byte for each key, worked out from the blocks as far as they can tell.
// Loops over a whole set take four keys at a time.
import type { State } from '../../../shared/query/parse';
import { termsOf, type Reading } from '../../../shared/query/reading';
import type { Library } from '../db/library';
import { resolveTag } from '../triage/tags';
import { BLOCK_SIZE, MARKS, type Block, type PairKind } from './blocks';
import { newFrom, timeOf } from './conditions';

export type MatchSet = Uint8Array;

const BY_MARK: Partial<Record<State, [mark: number, isWanted: boolean]>> = {
  reviewed: [MARKS.reviewed, true],
  unreviewed: [MARKS.reviewed, false],
  read: [MARKS.read, true],
  unread: [MARKS.read, false],
  archived: [MARKS.archived, true],
};
const BY_PAIRS: Partial<Record<State, PairKind[]>> = {
  suggested: ['suggested'],
  tagged: ['confirmed', 'suggested'],
  untagged: ['confirmed', 'suggested'],
  watched: ['companies'],
};

/** Whether the blocks alone can answer it. */
export const isInBlocks = (reading: Reading) =>
  termsOf(reading, true).every((term) =>
    term.type === 'is'
      ? term.state in BY_MARK || term.state in BY_PAIRS || term.state === 'new'
      : ['tag', 'confirmed', 'arrived'].includes(term.type),
  );

const SAMPLED_EVERY = 64;

/** The keys of about so many of a set's newest articles. No other is as new as any of them. */
export function newestIn(set: MatchSet, blocks: Block[], count: number): { keys: number[]; isAll: boolean } {
  const sample: number[] = [];
  let size = 0;
  for (const { first, times } of blocks)
    for (let i = 0; i < BLOCK_SIZE; i++) if (set[first + i] && size++ % SAMPLED_EVERY === 0) sample.push(times[i]!);
  const oldest = Float64Array.from(sample).sort().reverse()[Math.ceil(count / SAMPLED_EVERY)] ?? -Infinity;
  const keys: number[] = [];
  for (const { first, times } of blocks)
    for (let i = 0; i < BLOCK_SIZE; i++) if (set[first + i] && times[i]! >= oldest) keys.push(first + i);
  return { keys, isAll: keys.length === size };
}

export class Matcher {
  private readonly size: number;

  /** `search` answers for the terms that the blocks know nothing of. */
  constructor(
    private readonly library: Library,
    private readonly blocks: Block[],
    private readonly search: (term: Reading) => number[],
  ) {
    this.size = (blocks.at(-1)?.first ?? 0) + BLOCK_SIZE;
  }

  matches(reading: Reading): MatchSet {
    if (reading.type === 'not') return this.allBut(this.matches(reading.part));
    if (reading.type === 'and' || reading.type === 'or') {
      const set = reading.type === 'and' ? this.marked() : new Uint8Array(this.size);
      const words = new Uint32Array(set.buffer);
      for (const part of reading.parts) {
        const other = new Uint32Array(this.matches(part).buffer);
        if (reading.type === 'and') for (let i = 0; i < words.length; i++) words[i]! &= other[i]!;
        else for (let i = 0; i < words.length; i++) words[i]! |= other[i]!;
      }
      return set;
    }
    if (reading.type === 'tag' || reading.type === 'confirmed') {
      const id = resolveTag(this.library, reading.value) ?? -1;
      return this.paired(reading.type === 'tag' ? ['confirmed', 'suggested'] : ['confirmed'], id);
    }
    if (reading.type === 'arrived') return this.arrivedFrom(timeOf(this.library, reading));
    if (reading.type !== 'is' || !isInBlocks(reading)) return this.of(this.search(reading));
    if (reading.state === 'new') return this.arrivedFrom(newFrom(this.library));
    const [mark, kinds] = [BY_MARK[reading.state], BY_PAIRS[reading.state]];
    if (mark) return this.marked(...mark);
    return reading.state === 'untagged' ? this.allBut(this.paired(kinds!)) : this.paired(kinds!);
  }

  of(keys: number[]): MatchSet {
    const [set, present] = [new Uint8Array(this.size), this.marked()];
    for (const key of keys) set[key] = present[key]!;
    return set;
  }

  private allBut(set: MatchSet): MatchSet {
    const [words, present] = [new Uint32Array(set.buffer), new Uint32Array(this.marked().buffer)];
    for (let i = 0; i < words.length; i++) words[i]! ^= present[i]!;
    return set;
  }

  private marked(mark = MARKS.present, isWanted = true): MatchSet {
    const set = new Uint8Array(this.size);
    for (const { first, marks } of this.blocks) set.set(marks, first);
    const [words, shift, flip] = [new Uint32Array(set.buffer), Math.log2(mark), isWanted ? 0 : -1];
    for (let i = 0; i < words.length; i++) words[i]! &= ((words[i]! >>> shift) ^ flip) & 0x01010101;
    return set;
  }

  private arrivedFrom(time: number): MatchSet {
    const set = this.marked();
    for (const { first, arrivals } of this.blocks)
      for (let i = 0; i < BLOCK_SIZE; i++) if (arrivals[i]! < time) set[first + i] = 0;
    return set;
  }

  private paired(kinds: PairKind[], id?: number): MatchSet {
    const set = new Uint8Array(this.size);
    for (const pairs of this.blocks.flatMap((block) => kinds.map((kind) => block.pairs[kind])))
      for (let i = 0; i < pairs.length; i += 2) if (id === undefined || pairs[i + 1] === id) set[pairs[i]!] = 1;
    return set;
  }
}
