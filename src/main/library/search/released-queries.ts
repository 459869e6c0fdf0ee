// Version 0.1 knew fewer operators, and searched all else letter for letter. This is its grammar, which never changes.
import { plainText } from '../../../shared/fold-text';
import { quote } from '../../../shared/query/compose';
import { parseQuery } from '../../../shared/query/parse';

const TOKEN =
  /(-?[(（]|[)）])|(-(?=\S))?(?:([a-z]+)[:：](?=[^\s()（）]))?(?:["“]((?:[^"”]|"")*)["”]?|([^\s()（）]+))/gi;

function wasTerm(field: string, value: string): boolean {
  const { type } = parseQuery(`${field}:${quote(value)}`);
  if (type === 'after' || type === 'before') return /^\d{4}([-/.]\d\d?){0,2}$/.test(value);
  if (type === 'is') return !['new', 'sent'].includes(value.toLowerCase());
  return ['tag', 'confirmed', 'source', 'from', 'folder', 'company', 'confidence'].includes(type);
}

/** A query that means today what this one meant to version 0.1. `names` is all the text of the watchlist. */
export const withWordsQuoted = (query: string, names: string) =>
  query.replaceAll(TOKEN, (whole, bracket?: string, minus = '', field?: string, quoted?: string, bare?: string) => {
    const value = quoted?.replaceAll('""', '"') ?? bare ?? '';
    if (bracket || whole === 'OR' || value.trim() === '' || (field && wasTerm(field, value))) return whole;
    // A short Chinese word has no forms, and is never split.
    if (/^-?\p{Script=Han}{1,2}$/u.test(whole) && !plainText(names).text.includes(plainText(value).text)) return whole;
    return `${minus}${quote(field ? `${field}:${value}` : value)}`;
  });
