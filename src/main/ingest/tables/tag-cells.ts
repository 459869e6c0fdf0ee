import { MOST_TAG_CHARACTERS } from '../../../shared/articles';
import { isBlank } from '../../../shared/cells';
import { Problem } from '../../../shared/problem';

const STRONG = /[;；|｜\n]/;
const COMMAS = /[,，、]/;
const LIST = /^\s*\[(.*)\]\s*$/s;
const LIST_ITEM = /\s*(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|([^,，;]+))/g;

/** Commas part tags only in a column that uses nothing stronger, so that a tag may hold one. */
export const strongSeparatorIn = (cell: unknown): string | undefined =>
  typeof cell === 'string' && !LIST.test(cell) ? STRONG.exec(cell)?.[0].normalize('NFKC') : undefined;

export const usualSeparators = (strong: boolean) => (strong ? STRONG : COMMAS);

/** Matches any of the characters, and the full-width form of each. */
export function separatorsFrom(characters: string): RegExp {
  const codes = Array.from(characters, (character) => character.codePointAt(0)!);
  const wide = codes.filter((code) => code > 0x20 && code < 0x7f).map((code) => code + 0xfee0);
  return new RegExp(`[${[...codes, ...wide].map((code) => `\\u{${code.toString(16)}}`).join('')}]`, 'u');
}

function itemsOf(cell: string, separator: RegExp): unknown {
  const inside = LIST.exec(cell)?.[1];
  if (inside === undefined) return cell.split(separator);
  try {
    return JSON.parse(cell);
  } catch {
    // A Python list, or brackets around bare names.
    return [...inside.matchAll(LIST_ITEM)].map(
      ([, single, double, bare]) => bare ?? (single ?? double!).replaceAll(/\\(.)/g, '$1'),
    );
  }
}

const isName = (item: unknown): item is string | number => typeof item === 'string' || typeof item === 'number';

/** The tags in a cell or list. Null for a blank, which is not the same as an empty list. */
export function tagsIn(cell: unknown, separator: RegExp): string[] | null {
  if (isBlank(cell)) return null;
  const items = [typeof cell === 'string' ? itemsOf(cell, separator) : cell].flat().filter((item) => item !== null);
  if (!items.every(isName)) throw new Problem('rowBadField', { field: 'tags' });
  const names = items.map((item) => String(item).replaceAll(/\s+/g, ' ').trim()).filter(Boolean);
  if (names.some((name) => name.length > MOST_TAG_CHARACTERS))
    throw new Problem('rowBadTag', { limit: MOST_TAG_CHARACTERS });
  return names;
}
