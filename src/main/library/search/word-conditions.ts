import { plainText } from '../../../shared/fold-text';
import type { TextField } from '../../../shared/query/parse';
import { termsOf, type Reading, type SpelledWords } from '../../../shared/query/reading';
import { needsText, patternsOf, type Spelling } from '../../../shared/query/spellings';
import type { Library } from '../db/library';
import { both, either, type Bindings, type Condition } from './condition';
import { anyPhrase, lastMatches } from './full-text';
import { keptUntilChanged } from './stamps';

/** The newest matches of a text that are fetched at once. The rest are fetched only if a search gets that far. */
const RECENT_MATCHES = 4000;
/** NEAR is tried for each pair of spellings. */
const MOST_NEAR_SPELLINGS = 24;

/** Notes are few, and so need no index. */
const notesOf = keptUntilChanged('notes', (library) =>
  library
    .rows<{ key: number; note: string }>('SELECT id AS key, note FROM articles WHERE note IS NOT NULL')
    .map(({ key, note }) => ({ key, text: plainText(note).text })),
);

const inField = (match: string, field?: TextField) => (field ? `${field} : (${match})` : match);

/** Turns the words of a query into SQL. */
export class WordConditions {
  constructor(
    private readonly library: Library,
    private readonly bindings: Bindings,
    private readonly seesNotes: boolean,
    private readonly range?: [number, number],
  ) {}

  having({ spellings, field }: SpelledWords): Condition {
    const noted = field === 'note' || (!field && this.seesNotes) ? this.noted(spellings) : [];
    if (field === 'note') return this.bindings.keys(noted);
    const [plain, signed] = [spellings.filter((own) => !needsText(own)), spellings.filter(needsText)];
    return either([
      ...(plain.length > 0 ? [this.matching(inField(anyPhrase(plain), field))] : []),
      ...(signed.length > 0 ? [this.written(signed, field)] : []),
      ...(noted.length > 0 ? [this.bindings.keys(noted)] : []),
    ]);
  }

  near({ parts, within }: Extract<Reading, { type: 'near' }>): Condition {
    const sides = parts.map((part) => termsOf(part).filter((term) => term.type === 'text'));
    const [first = [], second = []] = sides.map((words) =>
      words
        .flatMap(({ spellings }) => spellings.map((spelling) => anyPhrase([spelling])))
        .filter((phrase) => phrase && lastMatches(this.library, phrase, 1).length > 0)
        .slice(0, MOST_NEAR_SPELLINGS),
    );
    const match = first.flatMap((one) => second.map((other) => `NEAR(${one} ${other}, ${within})`)).join(' OR ');
    if (!match) return this.bindings.keys([]);
    const found = this.matching(inField(match, sides.flat().find(({ field }) => field)?.field));
    const signed = sides.filter((words) => words.some(({ spellings }) => spellings.some(needsText)));
    return signed.length === 0
      ? found
      : both([found, ...signed.map((words) => either(words.map((word) => this.having(word))))]);
  }

  private noted(spellings: Spelling[]): number[] {
    const notes = notesOf(this.library);
    const patterns = notes.length > 0 ? patternsOf(spellings) : [];
    return notes.filter(({ text }) => patterns.some((pattern) => text.search(pattern) >= 0)).map(({ key }) => key);
  }

  /** The index has no signs, so it only narrows down the articles whose text is read. */
  private written(spellings: Spelling[], field?: TextField): Condition {
    const text = field ? `a.${field}` : 'a.title || char(10) || a.body';
    const test = `has_spelling(${text}, ${this.bindings.bind(JSON.stringify(spellings))})`;
    const match = anyPhrase(spellings);
    if (!match) return { test: `instr(${text}, ${this.bindings.bind(spellings[0]!.text)}) > 0` };
    const found = this.matching(inField(match, field));
    return { ...found, exact: false, test: `CASE WHEN ${found.test} THEN ${test} ELSE 0 END` };
  }

  private matching(match: string): Condition {
    const { bindings, range } = this;
    const recent = lastMatches(this.library, match, RECENT_MATCHES, range);
    const found = bindings.keys(recent);
    if (recent.length < RECENT_MATCHES) return found;
    const among = `SELECT rowid AS id FROM article_index WHERE article_index MATCH ${bindings.bind(match)} AND rowid >= ${range?.[0] ?? 0}`;
    const oldest = recent.at(-1)!;
    const has = (id: string) =>
      `CASE WHEN ${id} >= ${oldest} THEN ${id} IN (${found.among}) ELSE ${id} IN (${among} AND rowid < ${oldest}) END`;
    return { test: has('a.id'), among, isAmong: has('c.id'), exact: true };
  }
}
