// What a column's first values say about it.
import { isBlank } from '../../../shared/cells';
import { isClock, isRelativeDate, parseDate, saysNoDate } from '../dates';
import { choicesIn } from './labelling-tools';
import { numberAsClock } from './row-dates';
import type { Row } from './table';

const MOST_VALUES = 20;
const MOST_CHARACTERS = 400;

const isNumber = (text: string) => /^[-+]?[\d.,]+%?$/.test(text);
const isLink = (text: string) => /^https?:\/\/\S+$/i.test(text);
const isDate = (text: string) =>
  /\d/.test(text) && (['dmy', 'mdy'] as const).some((order) => parseDate(text, 'utc', order));
const isWords = (text: string) => /\p{L}/u.test(text) && !isLink(text) && !/^[[{]\s*["'[{\]}]/.test(text);
/** A Chinese character says about as much as three letters. */
const lengthOf = (text: string) => Buffer.byteLength(text);
/** Such as "Lyon, Rhône, France" or "oil;gas;metals". */
function isListOfNames(text: string): boolean {
  const parts = text.split(/[,;#]/).filter(Boolean);
  return (
    parts.length > 2 &&
    parts.every((part) => !/^ \p{Ll}|\p{Script=Han}{7}/u.test(part) && part.trim().split(' ').length <= 4)
  );
}
const isSentence = (text: string) =>
  lengthOf(text) >= 18 && /\p{Script=Han}| \S+ /u.test(text) && isWords(text) && !isListOfNames(text);

/** The first values of one column that are not blank. */
export class ColumnValues {
  private readonly texts: string[] = [];
  /** Whether any is Label Studio's form for chosen tags. */
  hasChoices = false;

  add(cell: unknown): void {
    this.hasChoices ||= choicesIn(cell) !== undefined;
    if (this.texts.length >= MOST_VALUES || isBlank(cell)) return;
    this.texts.push((typeof cell === 'string' ? cell : JSON.stringify(cell)).slice(0, MOST_CHARACTERS).trim());
  }

  get count() {
    return this.texts.length;
  }

  /** Whether there are values, and at most a third of them fail. */
  private mostly(test: (text: string) => boolean): boolean {
    let spare = this.texts.length / 3;
    return this.texts.length > 0 && this.texts.every((text) => test(text) || --spare >= 0);
  }

  get meanLength() {
    return this.texts.reduce((sum, text) => sum + lengthOf(text), 0) / (this.texts.length || 1);
  }

  get vary() {
    return new Set(this.texts).size > this.texts.length / 2;
  }

  match = (pattern: RegExp) => this.mostly((text) => pattern.test(text));
  areWords = () => this.mostly(isWords);
  areSentences = () => this.vary && this.mostly(isSentence) && !this.areDates();
  areLinks = () => this.mostly((text) => isLink(text) && !/\.(jpe?g|png|gif|webp|svg)(\?|$)/i.test(text));
  areClocks = () => this.mostly(isClock);
  areClockNumbers = () => this.mostly((text) => numberAsClock(text, this.countSeconds()) !== undefined);
  countSeconds = () => this.texts.some((text) => /^\d{5}/.test(text));
  areDates = () =>
    this.mostly((text) => isDate(text) || isRelativeDate(text) || saysNoDate(text)) &&
    !this.texts.every(saysNoDate) &&
    !this.areClocks();
  /** Any number could be a date, so these must be written as dates. */
  areWrittenDates = () => this.mostly((text) => !isNumber(text) && /\d\D+\d+\D+\d|\d{8}T/.test(text) && isDate(text));
  haveClocks = () => this.mostly((text) => /\d:\d/.test(text.replace(/00:00:00/, '')) || /\d{10}|\dT\d/.test(text));
}

/** By name, since JSON records may each have other keys. */
export class TableValues {
  private readonly columns = new Map<string, ColumnValues>();

  of(name: string): ColumnValues {
    if (!this.columns.has(name)) this.columns.set(name, new ColumnValues());
    return this.columns.get(name)!;
  }

  add({ header, cells }: Row): void {
    header.names.forEach((name, i) => this.of(name).add(cells[i]));
  }
}
