import { Parser } from 'htmlparser2';

/** A line of a download. An empty one parts paragraphs. */
export interface Line {
  text: string;
  /** Whether all of it is set as a headline is. */
  isBold?: boolean;
  /** Whether it is far indented, as centred text is in a text file. */
  isCentred?: boolean;
}

const BLOCK = /^(p|div|h[1-6]|td|th|tr|li|table|section|article|blockquote|pre|dt|dd|hr|center)$/;
const UNSEEN = /^(script|style|title|noscript|select|template)$/;
const BOLD = /^(b|strong|h[1-3])$/;
/** A PDF's page numbers, with Factiva's notice beside them. */
const PAGE_MARK = /^(?:Page|Seite) \d+ (?:of|von|de|sur) \d+(?:$| .{0,12}Factiva)|^© \d{4} Factiva, Inc/;

const squeezed = (text: string) => text.replaceAll(/\s+/g, ' ').trim();

export const linesOfText = (text: string): Line[] =>
  text
    .split(/\r*\n|\r|\f/)
    .map((line) => ({ text: squeezed(line), isCentred: /^ {8}/.test(line) }))
    .filter((line) => !PAGE_MARK.test(line.text));

export function linesOfMarkup(markup: string): Line[] {
  const lines: Line[] = [];
  const open = [{ isBold: false, isUnseen: false, keepsBreaks: false }];
  let [text, isBold] = ['', true];
  function endLine(endsParagraph: boolean) {
    const words = squeezed(text);
    if (words && !PAGE_MARK.test(words)) lines.push({ text: words, isBold });
    if ((endsParagraph || !words) && lines.at(-1)?.text) lines.push({ text: '' });
    [text, isBold] = ['', true];
  }
  new Parser({
    onopentag(name, attributes) {
      if (name === 'br' || BLOCK.test(name)) endLine(name !== 'br');
      const outer = open.at(-1)!;
      open.push({
        isBold: outer.isBold || BOLD.test(name) || /[a-z]Headline\b/.test(attributes.class ?? ''),
        isUnseen: outer.isUnseen || UNSEEN.test(name),
        keepsBreaks: outer.keepsBreaks || name === 'pre',
      });
    },
    ontext(piece) {
      const around = open.at(-1)!;
      if (around.isUnseen) return;
      for (const [i, part] of (around.keepsBreaks ? piece.split('\n') : [piece]).entries()) {
        if (i > 0) endLine(false);
        if (part.trim()) isBold &&= around.isBold;
        text += part;
      }
    },
    onclosetag(name) {
      open.pop();
      if (BLOCK.test(name)) endLine(true);
    },
  }).end(markup);
  endLine(false);
  return lines;
}

/** The stretches between the lines that match, which are left out. There is always one more than of those. */
export function splitAt(lines: Line[], mark: RegExp): Line[][] {
  const parts: Line[][] = [[]];
  for (const line of lines) {
    if (mark.test(line.text)) parts.push([]);
    else parts.at(-1)!.push(line);
  }
  return parts;
}

export const filled = (lines: Line[]) => lines.filter(({ text }) => text);

export const paragraphsOf = (lines: Line[]) => splitAt(lines, /^$/).filter(({ length }) => length > 0);

export const inOneLine = (lines: Line[]) =>
  filled(lines)
    .map(({ text }) => text)
    .join(' ');

export const textOf = (lines: Line[]) =>
  paragraphsOf(lines)
    .map((paragraph) => paragraph.map(({ text }) => text).join('\n'))
    .join('\n\n');

export const COPYRIGHT = /^(?:\(c\)|©|copyright\b|版权|版權)|all rights reserved\.?$/i;

export const withoutBy = (byline: string | undefined) => byline?.replace(/^(?:by|von|par|por) /i, '') || undefined;
