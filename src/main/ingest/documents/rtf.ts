import { isUtf8 } from 'node:buffer';
import { Readable } from 'node:stream';
import iconv from 'iconv-lite';
import { Tokenize } from 'rtf-stream-parser';
import { LIMITS } from '../../../shared/limits';
import { escapeMarkup } from '../../../shared/markup';
import { Problem } from '../../../shared/problem';

interface Token {
  type: number;
  word?: string;
  param?: number;
  data?: Buffer;
}
const [GROUP_START, GROUP_END] = [0, 1];

/** Groups that hold no text of the article's. */
const UNSEEN =
  /^(?:\*|fonttbl|colortbl|stylesheet|info|pict|object|fldinst|(?:header|footer)[lrf]?|footnote|nonshppict|listtable|xe|tc)$/;
const ENDS_PARAGRAPH = /^(?:par|cell|nestcell|row|sect|page|\r|\n)$/;
// prettier-ignore
const CHARACTERS = new Map(Object.entries({
  line: '\n', tab: ' ', emspace: ' ', enspace: ' ', '~': ' ', _: '-', endash: '–', emdash: '—', bullet: '•',
  lquote: '‘', rquote: '’', ldblquote: '“', rdblquote: '”',
}));
/** A font's character set, as a code page. */
// prettier-ignore
const CODE_PAGES: Record<number, string> = {
  77: 'macroman', 128: 'cp932', 129: 'cp949', 134: 'cp936', 136: 'cp950', 161: 'cp1253', 162: 'cp1254', 163: 'cp1258',
  177: 'cp1255', 178: 'cp1256', 186: 'cp1257', 204: 'cp1251', 222: 'cp874', 238: 'cp1250',
};

/** Turns tokens into paragraphs, of which only bold type is kept. */
class Writer {
  readonly paragraphs: string[] = [];
  private group = { isUnseen: false, isHidden: false, isBold: false, font: -1, fallbacks: 1 };
  private readonly outer: Writer['group'][] = [];
  private readonly fontPages = new Map<number, string | undefined>();
  private defaults = { page: 'cp1252', font: 0 };
  private runs: { text: string; isBold: boolean }[] = [];
  /** The two bytes of a Chinese character may come as two tokens. */
  private bytes: Buffer[] = [];
  /** How much of what follows only repeats a Unicode character for old programs. */
  private toSkip = 0;

  take({ type, word, param, data }: Token): void {
    if (data && word !== 'bin') return this.takeBytes(data);
    if (word && '{}\\'.includes(word)) return this.takeBytes(Buffer.from(word));
    this.flush();
    this.toSkip = 0;
    if (type === GROUP_START) {
      if (this.outer.push({ ...this.group }) > LIMITS.nesting)
        throw new Problem('nestedTooDeep', { limit: LIMITS.nesting });
    } else if (type === GROUP_END) this.group = this.outer.pop() ?? this.group;
    else this.control(word!, param);
  }

  endParagraph(): void {
    this.flush();
    const html = this.runs
      .map(({ text, isBold }) => (isBold && text.trim() ? `<b>${escapeMarkup(text)}</b>` : escapeMarkup(text)))
      .join('');
    if (html.trim()) this.paragraphs.push(`<p>${html.trim().replaceAll('\n', '<br>')}</p>`);
    this.runs = [];
  }

  private control(word: string, value?: number): void {
    const { group } = this;
    if (word === 'u') {
      this.write(String.fromCharCode(value ?? 0));
      this.toSkip = group.fallbacks;
    } else if (word === 'uc') group.fallbacks = value ?? 1;
    else if (word === 'f') group.font = value ?? 0;
    else if (word === 'b') group.isBold = value !== 0;
    else if (word === 'v') group.isHidden = value !== 0;
    else if (word === 'plain') Object.assign(group, { isBold: false, isHidden: false, font: -1 });
    else if (word === 'fcharset') this.fontPages.set(group.font, CODE_PAGES[value ?? 0]);
    else if (word === 'deff') this.defaults.font = value ?? 0;
    else if (word === 'mac') this.defaults.page = 'macroman';
    else if (word === 'ansicpg') this.defaults.page = value === 65001 ? 'utf8' : `cp${value}`;
    else if (UNSEEN.test(word)) group.isUnseen = true;
    else if (ENDS_PARAGRAPH.test(word) && !group.isUnseen) this.endParagraph();
    else this.write(CHARACTERS.get(word) ?? '');
  }

  private takeBytes(data: Buffer): void {
    if (!this.group.isUnseen) this.bytes.push(data.subarray(this.toSkip));
    this.toSkip = Math.max(0, this.toSkip - data.length);
  }

  private flush(): void {
    if (this.bytes.length === 0) return;
    const { font } = this.group;
    const page = this.fontPages.get(font < 0 ? this.defaults.font : font) ?? this.defaults.page;
    this.write(iconv.decode(Buffer.concat(this.bytes), iconv.encodingExists(page) ? page : 'cp1252'));
    this.bytes = [];
  }

  private write(text: string): void {
    const { isUnseen, isHidden, isBold } = this.group;
    const last = this.runs.at(-1);
    if (isUnseen || isHidden || !text) return;
    if (last?.isBold === isBold) last.text += text;
    else this.runs.push({ text, isBold });
  }
}

const PIECE_BYTES = 2 ** 16;

function* inPieces(bytes: Buffer) {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES);
}

const START = '{\\rtf';

export const isRtf = (bytes: Buffer) => bytes.subarray(0, 100).includes(START);

/** The format has no place for bare UTF-8, but scripts and text editors write it. */
const withEscapes = (text: string) =>
  text.replaceAll(/[^\0-\x7F]+/g, (run) => `{\\uc0${run.replaceAll(/[^]/g, (unit) => `\\u${unit.charCodeAt(0)}`)}}`);

export async function rtfToHtml(bytes: Buffer): Promise<string> {
  const start = bytes.indexOf(START);
  const whole = isUtf8(bytes) ? withEscapes(bytes.toString('utf8', start)) : bytes.toString('latin1', start);
  // A picture is thousands of lines of figures, which the tokenizer would join in square time.
  const source = whole.replaceAll(/^[\da-f]{60,}\r?\n/gim, '');
  const writer = new Writer();
  for await (const token of Readable.from(inPieces(Buffer.from(source, 'latin1'))).pipe(new Tokenize()))
    writer.take(token as Token);
  writer.endParagraph();
  return writer.paragraphs.join('');
}
