import { TOKEN, parseQuery, type NAMING_FIELDS, type Query } from './parse';

/** The term that finds a name, whatever it holds. */
export const termFor = (field: (typeof NAMING_FIELDS)[number], name: string) =>
  /[\s()（）"“”]/.test(name) ? `${field}:"${name.replaceAll(/["”]/g, '""')}"` : `${field}:${name}`;

/** The same query, with each tag's name passed through `rename`. */
export const withTagsRenamed = (text: string, rename: (name: string) => string | undefined) =>
  text.replaceAll(
    TOKEN,
    (whole, _bracket, minus: string | undefined, field?: string, quoted?: string, bare?: string) => {
      const type = field?.toLowerCase();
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

function printQuery(query: Query, inAnd = false): string {
  switch (query.type) {
    case 'and':
      return query.parts.map((part) => printQuery(part, true)).join(' ');
    case 'or': {
      const either = query.parts.map((part) => printQuery(part)).join(' OR ');
      return inAnd ? `(${either})` : either;
    }
    case 'not':
      return 'parts' in query.part || query.part.type === 'not'
        ? `-(${printQuery(query.part)})`
        : `-${printQuery(query.part)}`;
    case 'is':
      return `is:${query.state}`;
    case 'after':
    case 'before':
      return `${query.type}:${query.day}`;
    case 'confidence':
      return `confidence:${Math.round(100 * query.least)}-${Math.round(100 * query.most)}`;
    case 'text':
      return /^[\p{L}\p{N}][\p{L}\p{N}&.]*$/u.test(query.value) && query.value !== 'OR'
        ? query.value
        : `"${query.value.replaceAll(/["”]/g, '""')}"`;
    case 'tag':
    case 'confirmed':
    case 'source':
    case 'from':
    case 'folder':
    case 'company':
      return termFor(query.type, query.value);
  }
}
