// Factiva writes an article's fields in a fixed order, with their codes ("plus Indexing") or without.
import { dateLine } from '../date-lines';
import { fromPlainText, type ReadDocument } from '../document';
import { COPYRIGHT, filled, inOneLine, splitAt, textOf, withoutBy, type Line } from './lines';

const ACCESSION = /^(?:Do[ck]ument[o]?|Документ|文件|文档|文書) ?([A-Z\d]{4}\w{4,30})$/;
const WORDS = /^\d[\d,. ]* ?(?:words?|mots|Wörter|palabras|parole|palavras|слов|字|語)$/;
const CLOCK = /^(?:[上下]午 ?)?\d\d?:\d\d(?::\d\d)?(?: ?[A-Za-z.]{1,4}){0,2}$/;
const LANGUAGE =
  /^(?:English|Chinese\b.*|French|German|Spanish|Japanese|Français|Deutsch|Español|英文|英语|[简繁簡]?.?中文.{0,6})$/;
const BYLINE = /^(?:(?:by|von|par|por) |作者|记者|記者|文[/／])|\b(?:staff|reporter|correspondent|writer|editor)s?$/i;
const NAMES = /^(?:(?:\p{Lu}[\p{L}.'’-]*|and|&)[,;]? ?){2,7}$|^\p{Script=Han}{2,4}(?:[ 、]\p{Script=Han}{2,4})*$/u;
/** Between the source and the text lie at most its code, edition, page, volume, language and notice. */
const MOST_FIELDS = 8;

const CODES = {
  above: /^(?:SE|CLM|HD|BY|CR|WC|PD|ET|SN|SC|NGC|GC|ED|PG|VOL|LA|CY)$/,
  text: /^(?:LP|TD)$/,
  below: /^(?:CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN)$/,
};
const FIRST_CODE = /^(?:SE|CLM|HD)$/;
/** Subjects are written "gpol : Domestic Politics". */
const SUBJECTS = /^(?:CO|IN|NS|RE) \w+ ?: |^(?:CT|RF|ART|IPC|IPD|PUB) |^AN \S+ \w+$/;

type Fields = Map<string, Line[]>;

function codedRecords(lines: Line[]): Fields[] {
  // A table's cell holds the code alone. In plain text it begins the line, as a word of the text also may.
  const isTable = lines.some(({ text }) => text === 'PD');
  const records: Fields[] = [];
  let [fields, current]: [Fields, string] = [new Map<string, Line[]>(), 'AN'];
  for (const line of lines) {
    const [code = ''] = isTable ? [line.text] : line.text.split(' ', 1);
    const inText = CODES.text.test(current);
    const opens =
      current === 'AN'
        ? CODES.above.test(code)
        : FIRST_CODE.test(code) && (!CODES.above.test(current) || fields.has('PD'));
    const isCode =
      (opens && (isTable || !inText || code === 'HD')) ||
      (!fields.has(code) &&
        ((CODES.above.test(code) && CODES.above.test(current)) ||
          CODES.text.test(code) ||
          (CODES.below.test(code) && (isTable || SUBJECTS.test(line.text)))));
    if (isCode && opens) records.push((fields = new Map()));
    if (isCode) fields.set((current = code), []);
    fields.get(current)?.push(isCode ? { text: line.text.slice(code.length).trim() } : line);
  }
  return records;
}

function fromCoded(fields: Fields): ReadDocument {
  const field = (code: string) => inOneLine(fields.get(code) ?? []);
  return {
    title: field('HD'),
    body: textOf([...(fields.get('LP') ?? []), { text: '' }, ...(fields.get('TD') ?? [])]),
    source: field('SN') || undefined,
    dates: dateLine(`${field('PD')} ${field('ET')}`),
    author: withoutBy(field('BY')),
    id: ACCESSION.exec(filled(fields.get('AN') ?? [])[0]?.text ?? '')?.[1],
  };
}

/** Above the count of words stand perhaps a section, then the headline, and perhaps its authors. */
function headOf(above: Line[]): Pick<ReadDocument, 'title' | 'author'> {
  const lines = filled(above).slice(-4);
  const bold = lines.findLastIndex(({ isBold }) => isBold);
  if (bold >= 0) {
    const start = lines.findLastIndex(({ isBold }, i) => i < bold && !isBold) + 1;
    const run = lines.slice(start, bold + 1);
    const title = run.reduce((longest, line) => (line.text.length > longest.text.length ? line : longest)).text;
    return { title, author: withoutBy(lines[bold + 1]?.text) };
  }
  const [last, previous] = [lines.at(-1)?.text ?? '', lines.at(-2)?.text ?? ''];
  const isByline = previous && (BYLINE.test(last) || (NAMES.test(last) && last.length < previous.length));
  const rest = isByline ? lines.slice(0, -1) : lines;
  // A section's name is short, while the first line of a headline that a PDF has wrapped is full.
  const start = rest.findLastIndex(({ text }, i) => i < rest.length - 1 && text.length < 60) + 1;
  return { title: inOneLine(rest.slice(start)), author: isByline ? withoutBy(last) : undefined };
}

function fromUncoded(all: Line[]): ReadDocument | undefined {
  const lines = filled(all);
  const wordsAt = lines.findIndex(({ text }, i) => WORDS.test(text) && dateLine(lines[i + 1]?.text ?? ''));
  if (wordsAt < 0) return undefined;
  const clock = CLOCK.exec(lines[wordsAt + 2]?.text ?? '')?.[0];
  const sourceAt = wordsAt + (clock ? 3 : 2);
  const fields = lines.slice(sourceAt + 1, sourceAt + 1 + MOST_FIELDS).map(({ text }) => text);
  const language = fields.findIndex((text) => LANGUAGE.test(text));
  const isNotice = (text = '') => COPYRIGHT.test(text) || /©|\(c\)|copyright/i.test(text);
  let count = language < 0 ? fields.findIndex(isNotice) + 1 : language + 1;
  while (count > 0 && isNotice(fields[count]) && fields[count]!.length < 400) count++;
  const first = lines[sourceAt + 1 + count];
  return {
    ...headOf(lines.slice(0, wordsAt)),
    body: first ? textOf(all.slice(all.indexOf(first))) : '',
    source: lines[sourceAt]?.text,
    dates: dateLine(`${lines[wordsAt + 1]!.text} ${clock ?? ''}`),
  };
}

export function fromFactiva(lines: Line[]): ReadDocument[] | undefined {
  const coded = codedRecords(lines).filter((fields) => fields.has('HD') || fields.has('PD'));
  const articles = coded.map(fromCoded);
  if (articles.some(({ dates }) => dates)) return articles;

  const ids = lines.flatMap(({ text }) => ACCESSION.exec(text)?.[1] ?? []);
  if (ids.length === 0) return undefined;
  const parts = splitAt(lines, ACCESSION);
  const read = parts.map(fromUncoded);
  if (!read.some(Boolean)) return undefined;
  // After the last number comes the search's summary, unless the file was cut short.
  return parts.flatMap((part, i) =>
    read[i] || ids[i] ? { ...(read[i] ?? fromPlainText(textOf(part))), id: ids[i] } : [],
  );
}
