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

export const run = (text: string, style: IRunOptions = {}) => new TextRun({ text: xmlSafe(text), ...style });

/** Keeps its line breaks. */
export const lines = (text: string, style?: IRunOptions) =>
  text.split('\n').map((line, i) => run(line, { ...style, break: Number(i > 0) }));

export function pageNumbers() {
  const number = new TextRun({
    children: [PageNumber.CURRENT, ' / ', PageNumber.TOTAL_PAGES],
    color: '5E6777',
    size: 14,
  });
  return { default: new Footer({ children: [new Paragraph({ alignment: 'center', children: [number] })] }) };
}

export const pack = (title: string, styles: IStylesOptions, sections: ISectionOptions[], author = 'Tagwire') =>
  Packer.toBuffer(
    new Document({
      title: xmlSafe(title),
      creator: xmlSafe(author),
      lastModifiedBy: xmlSafe(author),
      styles,
      sections,
    }),
  );
