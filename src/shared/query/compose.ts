import { fieldNamed } from './chinese-names';
import { TOKEN, parseQuery, type NAMING_FIELDS, type Query } from './parse';

export const quote = (text: string) => `"${text.replaceAll(/["”]/g, '""')}"`;

/** The term that finds a name, whatever it holds. */
export const termFor = (field: (typeof NAMING_FIELDS)[number] | 'related', name: string) =>
  /[\s()（）"“”]/.test(name) ? `${field}:${quote(name)}` : `${field}:${name}`;

/** The same query, with each tag's name passed through `rename`. */
export const withTagsRenamed = (text: string, rename: (name: string) => string | undefined) =>
  text.replaceAll(
    TOKEN,
    (whole, _bracket, minus: string | undefined, field?: string, quoted?: string, bare?: string) => {
      const type = fieldNamed(field);
      if (type !== 'tag' && type !== 'confirmed') return whole;
      const name = rename(quoted?.replaceAll('""', '"') ?? bare!);
      return name === undefined ? whole : `${minus ?? ''}${termFor(type, name)}`;
    },
  );

/** The terms of a query that must be there for a match, not those that must be absent. */
export function wantedTerms(query: Query): Query[] {
  if (query.type === 'not') return [];
  return 'parts' in query ? query.parts.flatMap(wantedTerms) : [query];
}

/** Queries that must all match, as one. Each keeps its OR, and any bracket or quotation that it left open, to itself. */
export function allOf(...queries: string[]): string {
  const given = queries.filter((query) => query.trim() !== '');
  return given.length === 1
    ? given[0]!
    : given
        .map((query) => printQuery(parseQuery(query), true))
        .join(' ')
        .trim();
}

/** The query with its plain words taken as one topic, to be searched by meaning. Its other terms stay as they are. */
export function byMeaning(text: string): string {
  const query = parseQuery(text);
  if (query.type === 'or') return query.parts.map((part) => byMeaning(printQuery(part))).join(' OR ');
  const parts = query.type === 'and' ? query.parts : [query];
  const words = parts.filter((part) => part.type === 'text' && !part.field);
  const topic = words.flatMap((part) => ('value' in part ? part.value : [])).join(' ');
  const others = parts.filter((part) => !words.includes(part)).map((part) => printQuery(part, true));
  return topic ? [termFor('related', topic), ...others].join(' ') : text;
}

function printQuery(query: Query, inAnd = false): string {
  switch (query.type) {
    case 'and':
      return query.parts.map((part) => printQuery(part, true)).join(' ');
    case 'or': {
      const either = query.parts.map((part) => printQuery(part)).join(' OR ');
      return inAnd ? `(${either})` : either;
    }
    case 'near':
      return query.parts.map((part) => printQuery(part, true)).join(` NEAR/${query.within} `);
    case 'not':
      return 'parts' in query.part || query.part.type === 'not'
        ? `-(${printQuery(query.part)})`
        : `-${printQuery(query.part)}`;
    case 'is':
      return `is:${query.state}`;
    case 'after':
    case 'before':
    case 'arrived':
      return `${query.type}:${query.when}`;
    case 'like':
      return `like:${query.key}`;
    case 'confidence':
      return `confidence:${Math.round(100 * query.least)}-${Math.round(100 * query.most)}`;
    case 'text':
      return (query.field ? `${query.field}:` : '') + (query.exact ? quote(query.value) : query.value);
    case 'tag':
    case 'confirmed':
    case 'source':
    case 'from':
    case 'folder':
    case 'company':
    case 'related':
      return termFor(query.type, query.value);
  }
}
