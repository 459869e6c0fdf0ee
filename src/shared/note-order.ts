import type { NoteItem } from './notes';

type Item = Pick<NoteItem, 'id' | 'kind'>;
export interface Move {
  items: number[];
  before?: number;
}

/** What moves with an item: for a section, its events. */
export function blockOf(items: Item[], id: number): number[] {
  const [first, ...rest] = items.slice(items.findIndex((item) => item.id === id));
  if (first?.kind !== 'section') return [id];
  const end = rest.findIndex(({ kind }) => kind === 'section');
  return [id, ...rest.slice(0, end < 0 ? undefined : end).map((item) => item.id)];
}

/** An event passes one item, and a section passes a whole section. There is no move past either end. */
export function moveByOne(items: Item[], id: number, step: 1 | -1): Move | undefined {
  const isSection = items.find((item) => item.id === id)?.kind === 'section';
  const peers = items.filter(({ kind }) => !isSection || kind === 'section');
  const at = peers.findIndex((item) => item.id === id);
  if (at < 0 || !peers[at + step]) return undefined;
  return { items: blockOf(items, id), before: peers[step < 0 ? at - 1 : at + 2]?.id };
}

/** Puts an item after another. An event that follows a heading is the first under it, and a section follows a whole section. */
export function moveAfter(items: Item[], id: number, other: number): Move {
  const block = blockOf(items, id);
  const isSection = items.find((item) => item.id === id)?.kind === 'section';
  const later = items.slice(items.findIndex((item) => item.id === other) + 1);
  return {
    items: block,
    before: later.find((item) => !block.includes(item.id) && (!isSection || item.kind === 'section'))?.id,
  };
}
