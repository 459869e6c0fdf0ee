export const STATES = [
  'reviewed',
  'unreviewed',
  'suggested',
  'tagged',
  'untagged',
  'read',
  'unread',
  'starred',
  'archived',
  'noted',
  'updated',
  'watched',
  'train',
  'valid',
  'test',
] as const;
export type State = (typeof STATES)[number];

export const NAMING_FIELDS = ['tag', 'confirmed', 'source', 'from', 'folder', 'company'] as const;

export type Query =
  | { type: 'and' | 'or'; parts: Query[] }
  | { type: 'not'; part: Query }
  | { type: 'text' | (typeof NAMING_FIELDS)[number]; value: string }
  | { type: 'confidence'; least: number; most: number }
  | { type: 'after' | 'before'; day: string }
  | { type: 'is'; state: State };

export const MOST_QUERY_CHARACTERS = 4000;
/** Deeper brackets are ignored. */
const MOST_DEPTH = 20;

// A bracket, or a term: [-][field:] and then a quoted or a bare value. Chinese punctuation works too.
export const TOKEN =
  /(-?[(（]|[)）])|(-(?=\S))?(?:([a-z]+)[:：](?=[^\s()（）]))?(?:["“]((?:[^"”]|"")*)["”]?|([^\s()（）]+))/gi;

function isoDay(value: string): string | undefined {
  const [, year, month = '1', day = '1'] = /^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?$/.exec(value) ?? [];
  const iso = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  return year && new Date(iso).toJSON()?.startsWith(iso) ? iso : undefined;
}

/** >80, <60 or 60-80, in per cent. */
function confidenceRange(value: string): Query | undefined {
  const [, sign, first, last] = /^(?:([<>])=?)?(\d+(?:\.\d+)?)%?(?:-(\d+(?:\.\d+)?)%?)?$/.exec(value) ?? [];
  if (!first) return undefined;
  const [from, to = 1] = [first, last].map((end) =>
    end ? Number(end) / (/^0?\./.test(end) ? 1 : 100) : undefined,
  ) as [number, number?];
  return sign === '<' ? { type: 'confidence', least: 0, most: from } : { type: 'confidence', least: from, most: to };
}

function term(field: string | undefined, value: string): Query {
  const name = field?.toLowerCase();
  const naming = NAMING_FIELDS.find((known) => known === name);
  if (naming) return { type: naming, value };
  const range = name === 'confidence' && confidenceRange(value);
  if (range) return range;
  const day = isoDay(value);
  if ((name === 'after' || name === 'before') && day) return { type: name, day };
  const state = STATES.find((known) => known === value.toLowerCase());
  if (name === 'is' && state) return { type: 'is', state };
  return { type: 'text', value: field ? `${field}:${value}` : value };
}

const joined = (type: 'and' | 'or', parts: Query[]): Query => (parts.length === 1 ? parts[0]! : { type, parts });

/** Never fails: whatever is not syntax is searched as text. An empty query matches everything. */
export function parseQuery(text: string): Query {
  const tokens = [...text.matchAll(TOKEN)].reverse();

  function group(depth: number): Query | undefined {
    const alternatives: Query[][] = [[]];
    for (let token = tokens.pop(); token; token = tokens.pop()) {
      const [whole, bracket, minus, field, quoted, bare] = token;
      const current = alternatives.at(-1)!;
      let part: Query | undefined;
      if (bracket === ')' || bracket === '）') {
        if (depth > 0) break;
      } else if (bracket) {
        part = depth < MOST_DEPTH ? group(depth + 1) : undefined;
      } else if (whole === 'OR' && current.length > 0 && tokens.length > 0) {
        alternatives.push([]);
      } else {
        const value = quoted?.replaceAll('""', '"') ?? bare!;
        part = value.trim() === '' ? undefined : term(field, value);
      }
      if (part) current.push(minus || bracket?.startsWith('-') ? { type: 'not', part } : part);
    }
    const filled = alternatives.filter((parts) => parts.length > 0).map((parts) => joined('and', parts));
    return filled.length > 0 ? joined('or', filled) : undefined;
  }

  return group(0) ?? { type: 'and', parts: [] };
}
