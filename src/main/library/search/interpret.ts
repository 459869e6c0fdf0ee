// Works out what the words of a query stand for.
import type { Company } from '../../../shared/companies';
import { plainText } from '../../../shared/fold-text';
import { parseQuery, type Query, type Words } from '../../../shared/query/parse';
import type { Reading, SpelledWords } from '../../../shared/query/reading';
import type { Spelling } from '../../../shared/query/spellings';
import { isEveryday } from '../../ml/companies/judge-ticker';
import { namesFor } from '../../ml/companies/names';
import type { Watchlist } from '../../ml/companies/watchlist';
import { englishWord } from '../../ml/text/english-words';
import { spellingsOf } from '../../ml/text/query-spellings';
import { queryWords } from '../../ml/text/query-words';
import type { Library } from '../db/library';
import { findCompany, watchlistOf } from '../insights/companies';

const MOST_WORDS_IN_A_NAME = 6;
const MOST_COMPANIES_A_NAME = 5;

const asTyped = (words: Words): SpelledWords => ({ ...words, spellings: [{ text: words.value }] });
const isLoose = (query: Query): query is Words => query.type === 'text' && !query.exact;
const joined = (type: 'and' | 'or', parts: Reading[]): Reading => (parts.length === 1 ? parts[0]! : { type, parts });

/** All the names by which a company is found in a text. */
export const nameSpellings = ({ name, aliases }: Company): Spelling[] =>
  [name, ...aliases].flatMap(namesFor).map((text) => ({ text }));

class Interpreter {
  private readonly watchlist: Watchlist;

  constructor(
    private readonly library: Library,
    private readonly splitsChinese: boolean,
  ) {
    this.watchlist = watchlistOf(library);
  }

  read(query: Query): Reading {
    if (query.type === 'not') return { type: 'not', part: this.read(query.part) };
    if (query.type === 'near') return { ...query, parts: query.parts.map((part) => this.inPlace(part)) };
    if ('parts' in query)
      return joined(
        query.type,
        query.type === 'or' ? query.parts.map((part) => this.read(part)) : this.all(query.parts),
      );
    if (query.type === 'company' && !findCompany(this.library, query.value))
      return asTyped({ type: 'text', value: query.value, exact: true });
    if (query.type !== 'text') return query;
    if (query.exact) return asTyped(query);
    return joined(
      'and',
      this.split(query.value).map((value) => this.word({ ...query, value })),
    );
  }

  /** Words in a row may be one company's name. */
  private all(parts: Query[]): Reading[] {
    const read: Reading[] = [];
    for (let at = 0, length = 1; at < parts.length; at += length) {
      const ahead = parts.slice(at, at + MOST_WORDS_IN_A_NAME);
      const words = (count: number) =>
        ahead.slice(0, count).map((part) => (isLoose(part) && !part.field ? part.value : '"'));
      for (length = ahead.length; length > 1 && this.watchlist.withName(words(length).join(' ')).length === 0;)
        length--;
      const own = joined(
        'and',
        ahead.slice(0, length).map((part) => this.read(part)),
      );
      read.push(length > 1 ? this.orCompanies(own, words(length).join(' ')) : own);
    }
    return read;
  }

  /** A company's name stays whole. */
  private split(value: string): string[] {
    if (!this.splitsChinese || !/\p{Script=Han}/u.test(value) || this.companiesFor(value).length > 0) return [value];
    const text = plainText(value).text.replace(/\*$/, '');
    const words: string[] = [];
    let done = 0;
    for (const { start, end, verdict } of this.watchlist.spots(text)) {
      if (verdict !== 'sure' || start < done) continue;
      words.push(...queryWords(text.slice(done, start)), text.slice(start, (done = end)));
    }
    words.push(...queryWords(text.slice(done)));
    return words.length > 1 ? words : [value];
  }

  private word(words: Words): Reading {
    return words.field
      ? this.inPlace(words)
      : this.orCompanies({ ...words, spellings: spellingsOf(words.value) }, words.value);
  }

  /** Mentions have no place in the text, so where the place matters a company is sought by its names. */
  private inPlace(query: Query): Reading {
    if ('parts' in query) return { type: 'or', parts: query.parts.map((part) => this.inPlace(part)) };
    if (!isLoose(query)) return this.read(query);
    return {
      ...query,
      spellings: [...spellingsOf(query.value), ...this.companiesFor(query.value).flatMap(nameSpellings)],
    };
  }

  private orCompanies = (reading: Reading, text: string) =>
    joined('or', [reading, ...this.companiesFor(text).map(({ name }): Reading => ({ type: 'company', value: name }))]);

  private companiesFor(text: string): Company[] {
    const isNoTicker = isEveryday(text) || englishWord(text) || /^[1-9]\d{0,3}$/.test(text);
    const named = this.watchlist.withName(text);
    return (named.length > 0 || isNoTicker ? named : this.watchlist.withTicker(text)).slice(0, MOST_COMPANIES_A_NAME);
  }
}

export const interpret = (library: Library, text: string, { splitsChinese = true } = {}): Reading =>
  new Interpreter(library, splitsChinese).read(parseQuery(text));
