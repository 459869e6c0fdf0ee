import { basename, dirname, resolve } from 'node:path';
import type { FileFormat } from '../../../shared/importing';
import { Problem, messageOf } from '../../../shared/problem';
import { articleOrFault, madeId, untagged, type Item } from '../article';
import { readBytes, streamBytes } from '../bytes';
import { parseDate } from '../dates';
import type { ReadDocument } from './document';
import { splitDownload } from './downloads';
import { linesOfText } from './downloads/lines';
import { deliveredAt, messagesIn } from './mailbox';
import { READERS } from './readers';

export type DocumentFormat = keyof typeof READERS | 'mailbox';

interface Options {
  encoding?: string;
  timeZone: string;
}

export interface OpenDocument {
  /** The source of the articles that name none. */
  source: string;
  count: number;
  items(): AsyncIterable<Item> | Iterable<Item>;
}

export const isDocument = (format: FileFormat): format is DocumentFormat => format === 'mailbox' || format in READERS;

/** Whether a text is the start of a download from Nexis, LexisNexis or Factiva. */
export const isNewsDownload = (text: string) => splitDownload(linesOfText(text)) !== undefined;

const nameOf = (file: string) => basename(file).replace(/\.gz$/i, '');
const isEmpty = ({ title, body }: ReadDocument) => !title.trim() && !body.trim();

function articleOf({ dates = [], id, url, source, ...text }: ReadDocument, { timeZone }: Options) {
  if (isEmpty(text)) throw new Problem('rowHasNoText');
  const published = dates.map((date) => parseDate(date, timeZone, 'dmy')).find(Boolean);
  return untagged({
    ...text,
    id: id ?? madeId(text.title, text.body.replaceAll(/\s+/g, ' '), dates.at(-1)),
    url: url ?? null,
    source: source ?? null,
    published: published?.toMillis() ?? null,
  });
}

async function openMailbox(file: string, options: Options): Promise<OpenDocument> {
  const { fromMail } = await import('./mail');
  let count = 0;
  for await (const { bytes } of messagesIn(streamBytes(file))) {
    if (++count === 1 && !/^\s*[!-9;-~]+:/.test(bytes.toString('latin1', 0, 200)))
      throw new Problem('notAMailbox', { file });
  }
  if (count === 0) throw new Problem('fileHasNoArticles', { file });
  async function* items() {
    let number = 0;
    for await (const { bytes, separator } of messagesIn(streamBytes(file))) {
      const where = `${basename(file)} #${++number}`;
      // One damaged message costs only itself.
      yield await fromMail(file, bytes, options.encoding)
        .then((mail) => articleOf(mail, options))
        .then((mail): Item => ({ ...mail, published: mail.published ?? deliveredAt(separator, options.timeZone) }))
        .catch((error: unknown) => ({ where, reason: messageOf(error) }));
    }
  }
  return { source: nameOf(file), count, items };
}

/** A document is one article, and its folder is its source. A download or a mailbox holds many. */
export async function openDocument(format: DocumentFormat, file: string, options: Options): Promise<OpenDocument> {
  if (format === 'mailbox') return openMailbox(file, options);
  const read = await READERS[format](file, await readBytes(file), options.encoding);
  if (Array.isArray(read)) {
    const items = read.map((one, i) => articleOrFault(`${basename(file)} #${i + 1}`, () => articleOf(one, options)));
    return { source: nameOf(file), count: items.length, items: () => items };
  }
  if (isEmpty(read)) throw new Problem('fileHasNoArticles', { file });
  const item = articleOrFault(basename(file), () => ({
    ...articleOf({ ...read, id: read.id ?? nameOf(file) }, options),
    idKind: 'document',
  }));
  return { source: basename(dirname(resolve(file))) || nameOf(file), count: 1, items: () => [item] };
}
