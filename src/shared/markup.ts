import { escapeUTF8 } from 'entities/escape';

/** Without the characters that XML forbids, which would make Word or Excel refuse the file. */
export const xmlSafe = (text: string) => text.replaceAll(/(?![\t\n])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ');

export const escapeMarkup = (text: string) => escapeUTF8(xmlSafe(text));

/** HTML or XML that is known to be safe. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | null | undefined | false | Part[];

const sourceOf = (part: Part): string =>
  part instanceof Markup
    ? part.source
    : Array.isArray(part)
      ? part.map(sourceOf).join('')
      : part || part === 0
        ? escapeMarkup(String(part))
        : '';

/** A template in which every value is text, unless it came from another such template. */
export const markup = (strings: TemplateStringsArray, ...parts: Part[]) =>
  new Markup(strings.map((text, i) => text + sourceOf(parts[i])).join(''));
