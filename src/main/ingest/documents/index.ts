// Each reader loads its library on first use: most imports need none of them.
import type { FileFormat } from '../../../shared/importing';
import { checkArchive } from '../archive';
import { decode, guessEncoding, markupEncoding } from '../decode';
import { readHtml } from '../html';
import { fromPlainText, type ReadDocument } from './document';

type Reader = (file: string, bytes: Buffer, encoding?: string) => Promise<ReadDocument>;

const pages = () => import('./page');

export const DOCUMENT_READERS = {
  text: async (file, bytes, encoding = guessEncoding(bytes, file)) => fromPlainText(decode(bytes, encoding)),

  async markdown(file, bytes, encoding = guessEncoding(bytes, file)) {
    const [{ marked }, { default: matter }] = await Promise.all([import('marked'), import('front-matter')]);
    const { attributes, body } = matter<Record<string, unknown>>(decode(bytes, encoding));
    const markup = await marked(body);
    const { title, date } = attributes;
    const { html, text } = readHtml(markup);
    const read = typeof title === 'string' ? { title, body: text, html } : (await pages()).fromFragment(markup);
    // YAML reads a date with no zone as UTC, so the text is taken as it is written.
    return { ...read, date: date ? /^date:\s*["']?([^"'\r\n]+)/m.exec(decode(bytes, encoding))?.[1] : undefined };
  },

  page: async (file, bytes, encoding = markupEncoding(bytes, file)) =>
    (await pages()).fromPage(decode(bytes, encoding)),

  pdf: async (file, bytes) => (await import('./pdf')).fromPdf(file, bytes),

  async word(file, bytes) {
    await checkArchive(file, bytes);
    const { default: mammoth } = await import('mammoth');
    const convertImage = mammoth.images.imgElement(async () => ({ src: '' }));
    const { value } = await mammoth.convertToHtml(
      { buffer: bytes },
      { convertImage, styleMap: "p[style-name='Title'] => h1:fresh" },
    );
    return (await pages()).fromFragment(value);
  },

  async email(_file, bytes) {
    const { default: PostalMime } = await import('postal-mime');
    const { subject = '', text = '', html, date, from, messageId } = await PostalMime.parse(bytes);
    const rich = html ? readHtml(html) : undefined;
    return {
      title: subject,
      body: rich?.text || text,
      html: rich?.html,
      date,
      author: from?.name || from?.address,
      id: messageId,
    };
  },
} satisfies Partial<Record<FileFormat, Reader>>;
