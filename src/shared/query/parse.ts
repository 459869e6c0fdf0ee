import { FIELD_NAME, fieldNamed, stateNamed } from './chinese-names';
import { spellMoment } from './moments';

export const STATES = [
  'reviewed',
  'unreviewed',
  'suggested',
  'tagged',
  'untagged',
  'read',
  'unread',
  'new',
  'starred',
  'archived',
  'noted',
  'updated',
  'sent',
  'watched',
  'train',
  'valid',
  'test',
] as const;
export type State = (typeof STATES)[number];

export const NAMING_FIELDS = ['tag', 'confirmed', 'source', 'from', 'folder', 'company'] as const;
export const TEXT_FIELDS = ['title', 'body', 'note'] as const;
export const TIME_FIELDS = ['after', 'before', 'arrived'] as const;
export type TextField = (typeof TEXT_FIELDS)[number];

export interface Words {
  type: 'text';
  value: string;
  /** Whether it stands only for itself, as in quotation marks. */
  exact?: true;
  field?: TextField;
}

export type Query =
  | { type: 'and' | 'or'; parts: Query[] }
  | { type: 'near'; parts: Query[]; within: number }
  | { type: 'not'; part: Query }
  | Words
  | { type: (typeof NAMING_FIELDS)[number]; value: string }
  | { type: 'related'; value: string }
  | { type: 'like'; key: number }
  | { type: 'confidence'; least: number; most: number }
  | { type: (typeof TIME_FIELDS)[number]; when: string }
  | { type: 'is'; state: State };

export const MOST_QUERY_CHARACTERS = 4000;
/** Deeper brackets are ignored. */
const MOST_DEPTH = 20;
/** How many words may stand between two that are NEAR. */
const NEAR_WORDS = 10;

// A bracket, or a term: [-][field:] and then a quoted or a bare value. Chinese punctuation works too.
export const TOKEN = new RegExp(
  String.raw`(-?(?:(?:title|body|note|标题|正文|备注)[:：])?[(（]|[)）])|(-(?=\S))?(?:(${FIELD_NAME})[:：](?=[^\s()（）]))?(?:["“]((?:[^"”]|"")*)["”]?|([^\s()（）]+))`,
  'gi',
);
/** An operator with nothing to work on, or a term that could not be read, is searched just as it stands. */
const LIKE_SYNTAX = /^(OR|AND|NOT|NEAR(\/\d+)?)$|^-|[:：]/;
const NEAR = /^NEAR(?:\/(\d{1,3}))?$/;

/** >80, <60 or 60-80, in per cent. */
function confidenceRange(value: string): Query | undefined {
  const [, sign, first, last] = /^(?:([<>])=?)?(\d+(?:\.\d+)?)%?(?:-(\d+(?:\.\d+)?)%?)?$/.exec(value) ?? [];
  if (!first) return undefined;
  const [from, to = 1] = [first, last].map((end) =>
    end ? Number(end) / (/^0?\./.test(end) ? 1 : 100) : undefined,
  ) as [number, number?];
  return sign === '<' ? { type: 'confidence', least: 0, most: from } : { type: 'confidence', least: from, most: to };
}

const oneOf = <Name extends string>(names: readonly Name[], text?: string) =>
  names.find((name) => name === text?.toLowerCase());

function term(field: string | undefined, value: string, isQuoted: boolean, within?: TextField): Query {
  const name = fieldNamed(field);
  const naming = oneOf(NAMING_FIELDS, name);
  if (naming) return { type: naming, value };
  const range = name === 'confidence' && confidenceRange(value);
  if (range) return range;
  const side = oneOf(TIME_FIELDS, name);
  const when = side && spellMoment(value);
  if (when) return { type: side, when };
  const state = oneOf(STATES, stateNamed(value));
  if (name === 'is' && state) return { type: 'is', state };
  if (name === 'related') return { type: 'related', value };
  if (name === 'like' && /^\d{1,15}$/.test(value)) return { type: 'like', key: Number(value) };
  const own = oneOf(TEXT_FIELDS, name);
  const text = field && !own ? `${field}:${value}` : value;
  return {
    type: 'text',
    value: text,
    ...((isQuoted || LIKE_SYNTAX.test(text)) && { exact: true }),
    ...((own ?? within) && { field: own ?? within }),
  };
}

const joined = (type: 'and' | 'or', parts: Query[]): Query => (parts.length === 1 ? parts[0]! : { type, parts });

/** Words, or a choice of words. Nothing else has a place in the text. */
const hasPlace = (query?: Query): query is Query =>
  query?.type === 'text' ? query.field !== 'note' : query?.type === 'or' && query.parts.every(hasPlace);

/** In `a NEAR b NEAR c`, b is near both. */
function addNear(parts: Query[], part: Query, within: number): void {
  const last = parts.at(-1);
  const other = last?.type === 'near' ? last.parts[1] : last;
  if (!hasPlace(other) || !hasPlace(part)) return void parts.push(part);
  if (other === last) parts.pop();
  parts.push({ type: 'near', parts: [other, part], within });
}

/** Never fails: whatever is not syntax is searched as text. An empty query matches everything. */
export function parseQuery(text: string): Query {
  const tokens = [...text.matchAll(TOKEN)].reverse();

  function group(depth: number, within?: TextField): Query | undefined {
    const alternatives: Query[][] = [[]];
    // What NOT and NEAR ask of the next part.
    let next: { isNegated?: boolean; near?: number } = {};
    for (let token = tokens.pop(); token; token = tokens.pop()) {
      const [whole, bracket, minus, field, quoted, bare] = token;
      const current = alternatives.at(-1)!;
      const isBetween = current.length > 0 && tokens.length > 0;
      let part: Query | undefined;
      if (bracket === ')' || bracket === '）') {
        if (depth > 0) break;
      } else if (bracket) {
        const own = oneOf(TEXT_FIELDS, fieldNamed(/\p{L}+/u.exec(bracket)?.[0]));
        part = depth < MOST_DEPTH ? group(depth + 1, own ?? within) : undefined;
      } else if (whole === 'OR' && isBetween) {
        alternatives.push([]);
        next = {};
      } else if (whole === 'NOT' && tokens.length > 0) {
        next.isNegated = !next.isNegated;
      } else if (NEAR.test(whole) && isBetween) {
        next.near = Number(NEAR.exec(whole)![1] ?? NEAR_WORDS);
      } else if (whole !== 'AND' || !isBetween) {
        const value = quoted?.replaceAll('""', '"') ?? bare!;
        part = value.trim() === '' ? undefined : term(field, value, quoted !== undefined, within);
      }
      if (!part) continue;
      if (minus || bracket?.startsWith('-')) part = { type: 'not', part };
      if (next.isNegated) current.push({ type: 'not', part });
      else if (next.near === undefined) current.push(part);
      else addNear(current, part, next.near);
      next = {};
    }
    const filled = alternatives.filter((parts) => parts.length > 0).map((parts) => joined('and', parts));
    return filled.length > 0 ? joined('or', filled) : undefined;
  }

  return group(0) ?? { type: 'and', parts: [] };
}
