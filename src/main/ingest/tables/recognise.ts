// Gives each field its column. The user's choice comes first, then a name that the values bear out, and last the values alone.
import { guessByName, isNameOf, namesNames, namesOtherThing, type Field, type NameGuess } from './column-names';
import type { ColumnValues, TableValues } from './column-values';
import { TEXT_FIELDS, type Header } from './columns';
import { isBookkeeping, labellingToolOf, PRODIGY_ANSWER, USUAL_QUESTION } from './labelling-tools';

interface Column {
  index: number;
  name: string;
  guess?: NameGuess;
  values: ColumnValues;
}

/** In bytes. */
const LENGTHS = { headline: 200, unnamedBody: 120, choice: 40 };

const isText = ({ values, guess }: Column) =>
  guess!.trust === 'vague' && guess!.field !== 'title' ? values.areSentences() : values.areWords();

const isClockNumber = ({ name, values }: Column) => /time|时间|時間/i.test(name) && values.areClockNumbers();

/** Whether the values bear out a name that is not the field's usual one. */
const FITS: Partial<Record<Field, (column: Column) => boolean>> = {
  title: isText,
  body: isText,
  summary: isText,
  url: ({ values, guess }) => values.areLinks() && (guess!.trust === 'plain' || values.match(/\/\/[^/]+\/./)),
  source: ({ values, guess }) => guess!.trust === 'plain' && values.areWords() && !values.match(/^[^]{80}/),
};

class Recogniser {
  readonly fields = new Map<Field, number[]>();
  /** The columns that have no field yet, the best names first. */
  private readonly open: Set<Column>;
  private readonly all: Column[];
  private readonly tool: ReturnType<typeof labellingToolOf>;

  constructor({ names, chosen, continued }: Header, values: TableValues) {
    this.all = names.map((name, index) => ({ index, name, guess: guessByName(name), values: values.of(name) }));
    this.tool = labellingToolOf(names);
    this.open = new Set(
      this.all
        .filter(({ index, name }) => !chosen[index] && !continued.has(index) && !isBookkeeping(this.tool, name))
        .sort((a, b) => (a.guess?.rank ?? 999) - (b.guess?.rank ?? 999)),
    );
    // Remembered roles may give a field several columns, of which the best named leads.
    const rankOf = ({ guess, index }: Column) => (guess && guess.field === chosen[index] ? guess.rank : 999);
    for (const column of this.all.toSorted((a, b) => rankOf(a) - rankOf(b))) {
      const role = chosen[column.index];
      if (role && role !== 'flag' && role !== 'ignore' && !continued.has(column.index)) this.add(role, [column]);
    }
  }

  private add(field: Field, columns: Column[]): void {
    for (const column of columns) this.open.delete(column);
    if (columns.length > 0)
      this.fields.set(field, [...(this.fields.get(field) ?? []), ...columns.map(({ index }) => index)]);
  }

  /** Gives a field that has no column the first of these that passes. */
  private fill(field: Field, columns: Column[], test: (column: Column) => boolean = () => true): void {
    const found = this.fields.has(field) ? undefined : columns.find(test);
    if (found) this.add(field, [found]);
  }

  private columnOf = (field: Field) => this.all[this.fields.get(field)?.[0] ?? -1];

  private named = (...fields: Field[]) => [...this.open].filter(({ guess }) => guess && fields.includes(guess.field));

  private fitting = (field: Field) =>
    this.named(field).filter((column) => {
      const { trust } = column.guess!;
      return trust === 'usual' || (column.values.count === 0 ? trust === 'plain' : (FITS[field]?.(column) ?? true));
    });

  private unnamed = () => [...this.open].filter(({ guess, name }) => !guess && !namesOtherThing(name));

  private called = (what: Parameters<typeof isNameOf>[0]) => [...this.open].filter(({ name }) => isNameOf(what, name));

  /** On an exchange's platform for investors, the question is the headline of the company's reply. */
  private questions(): void {
    const replies = this.called('reply').filter(({ values }) => !values.match(PRODIGY_ANSWER));
    if (replies.length === 0 || this.fitting('body').some(({ guess }) => guess!.trust === 'usual')) return;
    this.fill('title', this.called('question'));
    if (isNameOf('question', this.columnOf('title')?.name ?? '')) this.fill('body', replies);
  }

  /** Notices, reports and questions are listed by company, and their own words often do not say which. */
  company(): void {
    const title = this.columnOf('title');
    if (!title || ((this.fields.has('body') || this.fields.has('summary')) && !isNameOf('question', title.name)))
      return;
    this.fill('company', this.called('company'), ({ values }) => values.areWords());
    if (this.fields.has('company')) this.add('company', this.called('code').slice(0, 1));
  }

  namedText(): void {
    this.fill('title', this.fitting('title'));
    this.questions();
    const [first, second] = this.fitting('body').filter(({ guess }) => guess!.trust !== 'vague');
    // Eikon calls a headline `text`, and its users add the story beside it.
    const { meanLength = Infinity } = first?.values ?? {};
    if (second && /^text$/i.test(first!.name) && meanLength < Math.min(LENGTHS.headline, second.values.meanLength / 2))
      this.fill('title', [first!]);
    const texts = [...this.fitting('body'), ...this.fitting('summary')];
    const clear = texts.filter(({ guess }) => guess!.trust !== 'vague');
    this.fill('body', [...clear, ...texts]);
    this.add(
      'summary',
      clear.filter((column) => this.open.has(column)),
    );
  }

  unnamedText(): void {
    // With one row there is no telling an article from a service's error message, or a header from a first row.
    const [longest, next] = this.unnamed()
      .filter(
        ({ name, values }) =>
          values.count > 1 && Buffer.byteLength(name) < LENGTHS.choice && !namesNames(name) && values.areSentences(),
      )
      .sort((a, b) => b.values.meanLength - a.values.meanLength);
    const hasText = () => TEXT_FIELDS.some((field) => this.fields.has(field));
    if (!hasText()) this.fill('body', this.named('body', 'summary'), ({ values }) => values.vary && values.areWords());
    if (!longest) return;
    const isLong = longest.values.meanLength >= LENGTHS.unnamedBody;
    if (hasText()) {
      if (isLong) this.fill('body', [longest]);
    } else if (!this.all.some(({ name }) => /\S+ \S+ \S+ \S+ |\p{Script=Han}{10}/u.test(name))) {
      this.fill(isLong || next ? 'body' : 'title', [longest]);
      if (next && next.values.meanLength < LENGTHS.headline) this.fill('title', [next]);
    }
  }

  dates(): void {
    const candidates = () => this.named('published', 'time');
    const isUsual =
      (field: Field) =>
      ({ guess }: Column) =>
        guess!.trust === 'usual' && guess!.field === field;
    const [days, times] = [this.named('published'), this.named('time')];
    const ordered = [...days.filter(isUsual('published')), ...times, ...days];
    // A usual name keeps its column though some dates are bad, so that those rows are reported.
    const isDay = (column: Column) =>
      column.values.areDates() ||
      (isUsual('published')(column) && column.values.count > 0 && !column.values.areClocks());
    // 93005 could be one of Excel's days, but beside a column of days it is a time.
    this.fill('published', ordered, (column) => isDay(column) && !isClockNumber(column));
    this.fill('published', this.unnamed(), ({ values }) => ordered.some(isClockNumber) && values.areWrittenDates());
    this.fill('published', ordered, isDay);
    this.fill('published', this.unnamed(), ({ values }) => values.areWrittenDates());
    this.fill('time', candidates(), ({ values }) => values.areClocks());
    const day = this.columnOf('published');
    if (day && !day.values.haveClocks()) {
      this.fill('time', candidates(), ({ values }) => values.haveClocks() && values.areDates());
      this.fill('time', candidates(), isClockNumber);
      this.fill('time', this.unnamed(), ({ values }) => values.areClocks());
    }
    this.fill('published', candidates(), isUsual('published'));
    this.fill(this.fields.has('published') ? 'time' : 'published', candidates(), isUsual('time'));
  }

  tags(): void {
    if (this.tool === 'prodigy') {
      const called = (name: string) => [...this.open].filter((column) => column.name.trim().toLowerCase() === name);
      this.fill('answer', called('answer'), ({ values }) => values.match(PRODIGY_ANSWER));
      this.fill('tags', called('accept'), ({ values }) => values.count > 0);
    }
    if (this.fields.has('tags')) return;
    const chosen = [...this.open].filter(({ values }) => values.hasChoices);
    this.add('tags', chosen);
    // Hugging Face keeps a tag's number in `label`, and its name beside it.
    const [first, ...rest] = this.named('tags');
    if (first?.values.match(/^[^\p{L}]*\d[^\p{L}]*$/u))
      this.fill('tags', rest, ({ guess, values }) => guess!.trust === 'plain' && values.match(/\p{L}/u));
    this.fill('tags', this.named('tags'));
    if (this.tool !== 'labelStudio') return;
    // Label Studio names a column after its question, and writes a single choice as a bare word.
    const short = [...this.open].filter(
      ({ values }) => values.areWords() && values.meanLength < LENGTHS.choice && !values.areDates(),
    );
    const asked = short.filter(({ name, values }) => USUAL_QUESTION.test(name) || values.match(/^(yes|no|是|否)$/i));
    this.add('tags', asked);
    if (short.length === 1) this.fill('tags', short);
  }

  others(): void {
    // prettier-ignore
    const fields: Field[] = [
      'id', 'source', 'url', 'rejected', 'undecided', 'suggested', 'confidence', 'reviewed', 'starred', 'archived', 'note',
      'descriptions',
    ];
    for (const field of fields) this.fill(field, this.fitting(field));
  }

  unnamedLink(): void {
    this.fill('url', this.unnamed(), ({ values }) => values.vary && values.areLinks());
  }
}

/** Completes a header from the first values of its columns. */
export function recogniseColumns(header: Header, values: TableValues): void {
  const recogniser = new Recogniser(header, values);
  recogniser.namedText();
  recogniser.others();
  recogniser.tags();
  recogniser.dates();
  recogniser.unnamedLink();
  recogniser.unnamedText();
  recogniser.company();
  header.fields = recogniser.fields;
  const time = header.fields.get('time')?.[0];
  header.countsSeconds = time !== undefined && values.of(header.names[time]!).countSeconds();
}
