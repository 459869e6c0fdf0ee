import { basename } from 'node:path';
import { EXTENSIONS, formatOf, type Layout, type RememberedTable, type TableOptions } from '../../shared/importing';
import { Problem } from '../../shared/problem';
import { articleOrFault, type Item } from './article';
import { readBytes, sampleBytes } from './bytes';
import { decode, guessEncoding, markupEncoding } from './decode';
import { isDocument, isNewsDownload, openDocument } from './documents';
import { parseJsonFeed } from './feeds/json-feed';
import { readFeed, toContents, type FeedContents } from './feeds/read-feed';
import { hasAnnotators, reconciled } from './tables/annotators';
import { hasText } from './tables/columns';
import { openCsv } from './tables/csv';
import { isFastText, openFastText } from './tables/fasttext';
import { openJson, openJsonLines, withNestedCells } from './tables/json';
import { lineOfFault, parseJson } from './tables/json-values';
import { topLines } from './tables/lines';
import { hasChoices, hasNewRole, recall } from './tables/recall';
import { openSpreadsheet } from './tables/spreadsheet';
import { survey } from './tables/survey';
import { isFault, type Row, type Table } from './tables/table';
import { originOf, textOnly, toArticle } from './tables/to-article';

export interface ReadOptions extends TableOptions {
  timeZone: string;
  /** No column but a table's ids and text can fail a row. */
  textOnly?: boolean;
  /** A table with the same columns as one of these is read with its choices. */
  remembered?: RememberedTable[];
}

export interface OpenFile {
  /** The source of the articles that name none. */
  source: string;
  count: number;
  /** Only for a table. */
  layout?: Layout;
  obstacle?: Problem;
  items(): AsyncIterable<Item> | Iterable<Item>;
}

const nameOf = (file: string) => basename(file).replace(/\.gz$/i, '');

async function fromTable(table: Table, file: string, options: ReadOptions): Promise<OpenFile> {
  const { layout, conventions, obstacle } = await survey(table, file, {
    ...options,
    ...(options.textOnly && { dateOrder: 'dmy' }),
  });
  const read = (row: Row) =>
    articleOrFault(row.where, () =>
      options.textOnly
        ? Object.assign(toArticle(textOnly(row), conventions), originOf(row, conventions))
        : toArticle(row, conventions),
    );
  async function* items() {
    if (!options.textOnly && hasAnnotators(layout)) return yield* reconciled(table, read);
    for await (const row of table.rows()) {
      if (!isFault(row)) yield read(row);
      else if (!options.textOnly || row.reason.code !== 'rowIsNote') yield row;
    }
  }
  return { source: nameOf(file), count: layout.rows, layout, obstacle, items };
}

const fromGrid = async (table: Table, file: string, options: ReadOptions) =>
  fromTable(await withNestedCells(table, options.columns), file, options);

function fromFeed(feed: FeedContents | undefined, file: string): OpenFile {
  if (!feed) throw new Problem('notAFeed', { place: file });
  const items = feed.items.map((item) =>
    'where' in item ? { ...item, where: `${basename(file)} ${item.where}` } : item,
  );
  return { source: feed.title || nameOf(file), count: items.length, items: () => items };
}

async function fromJson(file: string, encoding: string, options: ReadOptions): Promise<OpenFile> {
  const text = decode(await readBytes(file), encoding);
  const json = parseJson(text);
  if (json === undefined) {
    // JSON Lines is often saved as .json.
    if (/^\s?\{.*\},?\s*$/m.test(text)) return fromTable(openJsonLines(file, encoding, options.columns), file, options);
    throw text.trim()
      ? new Problem('fileNotJson', { file, line: lineOfFault(text) })
      : new Problem('fileHasNoArticles', { file });
  }
  const feed = parseJsonFeed(json, undefined);
  if (feed) return fromFeed(toContents(feed, options.timeZone), file);
  return fromTable(openJson(file, encoding, json, options.columns), file, options);
}

async function openByFormat(file: string, options: ReadOptions): Promise<OpenFile> {
  const format = formatOf(file);
  if (!format)
    throw new Problem('fileUnsupported', { file, extensions: `.${Object.values(EXTENSIONS).flat().join(', .')}` });

  if (format === 'workbook') return fromGrid(await openSpreadsheet(file, options), file, options);
  if (format === 'feed') {
    const bytes = await readBytes(file);
    return fromFeed(readFeed(decode(bytes, options.encoding ?? markupEncoding(bytes, file)), options.timeZone), file);
  }
  if (format !== 'text' && isDocument(format)) return openDocument(format, file, options);

  const sample = await sampleBytes(file);
  const encoding = options.encoding ?? guessEncoding(sample, file);
  if (format === 'json' || (format === 'jsonLines' && /^\s*\[\s*\{/.test(decode(sample.subarray(0, 400), encoding))))
    return fromJson(file, encoding, options);
  if (format === 'jsonLines') return fromTable(openJsonLines(file, encoding, options.columns), file, options);

  if (format === 'text' && isNewsDownload(decode(sample, encoding))) return openDocument(format, file, options);
  const table = await openCsv(file, encoding, options.columns);
  // Excel's "Unicode text" is a table in a .txt file.
  const { header, delimiter } = table;
  const isAllHeaders = header.fields.size === header.names.length;
  const isTable = hasText(header) && header.names.length > 1 && (delimiter === '\t' || isAllHeaders);
  if (!(hasText(header) && header.fields.has('tags')) && isFastText(await topLines(file, encoding)))
    return fromTable(openFastText(file, encoding), file, options);
  return format !== 'text' || isTable
    ? fromGrid(table, file, options)
    : openDocument('text', file, { ...options, encoding });
}

/** Whatever makes a file unreadable shows here, before any of its articles is given out. */
export async function openFile(file: string, options: ReadOptions): Promise<OpenFile> {
  const plain = await openByFormat(file, options);
  const recalled = plain.layout && recall(file, plain.layout, options.remembered ?? []);
  if (!recalled) return plain;
  const { choices } = recalled;
  const { timeZone = options.timeZone, dateOrder = options.dateOrder } = choices;
  const opened = hasChoices(choices)
    ? await openByFormat(file, { ...options, ...choices, timeZone, dateOrder })
    : plain;
  if (!opened.layout) return opened;
  const isSure = recalled.isSure && !hasNewRole(opened.layout, choices);
  return { ...opened, layout: { ...opened.layout, recalled: { choices, isSure } } };
}
