import {
  Document,
  Footer,
  Packer,
  PageNumber,
  Paragraph,
  TextRun,
  type IRunOptions,
  type ISectionOptions,
  type IStylesOptions,
} from 'docx';
import { xmlSafe } from '../../shared/markup';
import { EMOJI, EMOJI_FONT, readEmojiFont } from './emoji-font';

/** Keeps the text's line breaks, and sets its emoji in their own font. */
export const runs = (text: string, style: IRunOptions = {}) =>
  xmlSafe(text)
    .split('\n')
    .flatMap((line, row) =>
      line.split(EMOJI).map(
        (part, i) =>
          new TextRun({
            text: part,
            // Word otherwise takes Chinese quotation marks from the Latin font.
            ...(/\p{Script=Han}/u.test(line) && { font: { hint: 'eastAsia' } }),
            ...style,
            ...(i % 2 === 1 && { font: EMOJI_FONT }),
            break: Number(row > 0 && i === 0),
          }),
      ),
    );

export function pageNumbers() {
  const number = new TextRun({
    children: [PageNumber.CURRENT, ' / ', PageNumber.TOTAL_PAGES],
    color: '5E6777',
    size: 14,
  });
  return { default: new Footer({ children: [new Paragraph({ alignment: 'center', children: [number] })] }) };
}

/** `contents` is all that the document was made from. */
export function pack(
  contents: { title: string },
  styles: IStylesOptions,
  sections: ISectionOptions[],
  author = 'Tagwire',
) {
  const fonts = EMOJI.test(JSON.stringify(contents)) ? [{ name: EMOJI_FONT, data: readEmojiFont() }] : [];
  const [title, creator] = [xmlSafe(contents.title), xmlSafe(author)];
  return Packer.toBuffer(new Document({ title, creator, lastModifiedBy: creator, fonts, styles, sections }));
}
