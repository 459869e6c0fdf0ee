import { MOST_TAG_CHARACTERS } from '../../../shared/articles';
import { isBlank } from '../../../shared/cells';
import { Problem } from '../../../shared/problem';
import { isRecord, parseJson, recordIn } from './json-values';
import { choicesIn, looksLikeChoices } from './labelling-tools';

/** JSON's lists, and those that Python, NumPy and R print. Other brackets count only around quoted names. */
const LIST =
  /^\s*(?:(?:array\()?\[(.*)\](?:,\s*dtype=[^)]*\)|\))?|c?\(\s*(['"].*['"]),?\s*\)|\{\s*(['"][^:]*['"])\s*\})\s*$/s;
const LIST_ITEM = /\s*(?:(?:np\.str_\(|u)?(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)")\)?|([^,，;]+))/g;
/** NumPy parts numbers with spaces alone, and writes 1.0 as "1.". */
const NUMBERS = /^[\s\d.-]+$/;

/** How a column writes its tags, which only all its cells can tell. */
export interface TagStyle {
  split(cell: string): string[];
  /** Whether each list has a 0 or 1 for every tag, which then goes by its place. */
  isMultiHot: boolean;
  /** The most tags that a cell such as {"Deals": 1, "Debt": 0} gives a verdict on. */
  mostVerdicts: number;
  /** Whether every cell is -1, as in a test set of Hugging Face's. Among other values it is a tag. */
  isUnlabelled: boolean;
}

export interface Verdicts {
  confirmed: string[];
  rejected: string[];
  /** Whether any tag that it does not confirm is absent. */
  isComplete: boolean;
}

/** A cell's list or object. Undefined for plain text. */
export function structureIn(cell: unknown): unknown[] | Record<string, unknown> | undefined {
  const choices = choicesIn(cell);
  if (choices || typeof cell !== 'string') return choices ?? (Array.isArray(cell) || isRecord(cell) ? cell : undefined);
  if (!/[[({]/.test(cell)) return undefined;
  const json = recordIn(cell) ?? parseJson(cell);
  if (Array.isArray(json) || isRecord(json)) return json;
  const inside = LIST.exec(cell)
    ?.slice(1)
    .find((part) => part !== undefined);
  if (inside === undefined) return undefined;
  if (NUMBERS.test(inside)) return (inside.match(/\S+/g) ?? []).map((item) => item.replace(/\.0*$/, ''));
  return [...inside.matchAll(LIST_ITEM)].map(
    ([, single, double, bare]) => bare ?? (single ?? double!).replaceAll(/\\(.)/g, '$1'),
  );
}

export const isZeroOrOne = (item: unknown) =>
  /^([01]|true|false)$/i.test(typeof item === 'object' ? '' : String(item as string));
const isOne = (item: unknown) => /^(1|true)$/i.test(String(item));

function namesOf(items: unknown[]): string[] {
  const names = items.flatMap((item) => {
    const name = isRecord(item) ? (item.name ?? item.label ?? item.text ?? item) : item;
    if (name === null || name === undefined) return [];
    if (typeof name !== 'string' && typeof name !== 'number') throw new Problem('rowBadField', { field: 'tags' });
    return (
      String(name)
        .replaceAll(/\s+/g, ' ')
        .trim()
        .replace(/^__label__/, '') || []
    );
  });
  if (names.some((name) => name.length > MOST_TAG_CHARACTERS))
    throw new Problem('rowBadTag', { limit: MOST_TAG_CHARACTERS });
  return names;
}

/** doccano's [start, end, name], which tags a passage and not the article. */
const isSpan = (item: unknown) =>
  (Array.isArray(item) && typeof item[0] === 'number' && item.length === 3) ||
  (isRecord(item) && ('start' in item || 'start_offset' in item));

/** What a cell says of tags. Null for a blank, which is not the same as an empty list. */
export function verdictsIn(cell: unknown, style: TagStyle): Verdicts | null {
  if (isBlank(cell) || style.isUnlabelled) return null;
  if (looksLikeChoices(cell) && !choicesIn(cell)) throw new Problem('rowBadField', { field: 'tags' });
  const items = structureIn(cell) ?? (typeof cell === 'string' ? style.split(cell) : [cell]);
  if (Array.isArray(items)) {
    if (items.some(isSpan)) return null;
    const confirmed = namesOf(style.isMultiHot ? [...items.keys()].filter((i) => isOne(items[i])) : items);
    return { confirmed, rejected: [], isComplete: true };
  }
  const entries = Object.entries(items);
  if (entries.some(([, value]) => typeof value === 'object' || typeof value === 'string'))
    throw new Problem('rowBadField', { field: 'tags' });
  // Anything between 0 and 1 is a model's score.
  if (entries.length === 0 || !entries.every(([, value]) => isZeroOrOne(value))) return null;
  const having = (yes: boolean) => namesOf(entries.filter(([, value]) => isOne(value) === yes).map(([name]) => name));
  return {
    confirmed: having(true),
    rejected: having(false),
    isComplete: entries.length > 1 && entries.length >= style.mostVerdicts,
  };
}
