// Each reader loads its library on first use: most imports need none of them.
import type { FileFormat } from '../../../shared/importing';
import { Problem } from '../../../shared/problem';
import { checkArchive } from '../archive';
import { decode, guessEncoding, markupEncoding } from '../decode';
import { readHtml } from '../html';
import { checkNesting } from '../nesting';
import { fromPlainText, type ReadDocument } from './document';
import { splitDownload } from './downloads';
import { linesOfMarkup, linesOfText } from './downloads/lines';

/** Gives one article, or the list of those in a download. */
type Reader = (file: string, bytes: Buffer, encoding?: string) => Promise<ReadDocument | ReadDocument[]>;

const pages = () => import('./page');

async function fromMarkup(markup: string, single: 'fromPage' | 'fromFragment') {
  checkNesting(markup);
  return splitDownload(linesOfMarkup(markup)) ?? (await pages())[single](markup);
}

export const READERS = {
  async text(file, bytes, encoding = guessEncoding(bytes, file)) {
    const text = decode(bytes, encoding);
    return splitDownload(linesOfText(text)) ?? fromPlainText(text);
  },

  async markdown(file, bytes, encoding = guessEncoding(bytes, file)) {
    const [{ marked }, { default: matter }] = await Promise.all([import('marked'), import('front-matter')]);
    const { attributes, body } = matter<Record<string, unknown>>(decode(bytes, encoding));
    const markup = await marked(body);
    const { title, date } = attributes;
    const { html, text } = readHtml(markup);
    const read = typeof title === 'string' ? { title, body: text, html } : (await pages()).fromFragment(markup);
    // YAML reads a date with no zone as UTC, so the text is taken as it is written.
    return { ...read, dates: date ? /^date:\s*["']?([^"'\r\n]+)/m.exec(decode(bytes, encoding))?.slice(1) : [] };
  },

  page: (file, bytes, encoding = markupEncoding(bytes, file)) => fromMarkup(decode(bytes, encoding), 'fromPage'),

  async pdf(file, bytes) {
    const text = await (await import('./pdf')).textOfPdf(file, bytes);
    // A line may end in the middle of a Chinese word.
    const rejoined = (article: ReadDocument) => ({
      ...article,
      body: article.body.replaceAll(/(?<=[^\n]{25}\p{Script=Han})\n(?=\p{Script=Han})/gu, ''),
    });
    return splitDownload(linesOfText(text))?.map(rejoined) ?? rejoined(fromPlainText(text));
  },

  async word(file, bytes) {
    await checkArchive(file, bytes);
    const { default: mammoth } = await import('mammoth');
    const convertImage = mammoth.images.imgElement(async () => ({ src: '' }));
    const { value } = await mammoth.convertToHtml(
      { buffer: bytes },
      { convertImage, styleMap: "p[style-name='Title'] => h1:fresh" },
    );
    return fromMarkup(value, 'fromFragment');
  },

  async rtf(file, bytes) {
    const { isRtf, rtfToHtml } = await import('./rtf');
    if (!isRtf(bytes)) throw new Problem('notRtf', { file });
    return fromMarkup(await rtfToHtml(bytes), 'fromFragment');
  },

  email: async (file, bytes, encoding) => (await import('./mail')).fromMail(file, bytes, encoding),
} satisfies Partial<Record<FileFormat, Reader>>;
