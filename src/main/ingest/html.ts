import { createRequire } from 'node:module';
import type * as HtmlToText from 'html-to-text';
import type Sanitize from 'sanitize-html';
import { ARTICLE_ELEMENTS } from '../../shared/articles';
import { webLink } from './links';
import { flattened } from './nesting';

const CLOSING_OR_BREAK = /<\/(?:p|div|span|a|b|i|u|strong|em|li|h[1-6]|td|font|blockquote|pre|body)\s*>|<br\s*\/?>/i;
/** Newswires write tickers as <IBM> or <0700.HK>. */
const TICKER =
  /<(?!(?:A|B|I|P|U|BR|HR|LI|OL|UL|T[DHR]|H\d|EM|DIV|PRE|SPAN|FONT|HTML|HEAD|T?BODY|TITLE|TABLE|STYLE|SCRIPT|STRONG|CENTER)>)([A-Z\d][A-Z\d.=^-]{0,15})>/g;

/** Text with a stray < or > is not HTML, so this asks for a closing tag or a line break. */
export const looksLikeHtml = (text: string) => CLOSING_OR_BREAK.test(text);

/** Both libraries are slow to load, and most tables have no HTML. */
const load = createRequire(import.meta.url);
let toText: HtmlToText.compiledFunction | undefined;

const TEXT_OPTIONS: HtmlToText.HtmlToTextOptions = {
  wordwrap: false,
  limits: { maxInputLength: undefined },
  selectors: [
    { selector: 'a', format: 'inline' },
    { selector: 'img', format: 'skip' },
    { selector: 'td', format: 'inlineSurround', options: { suffix: ' ' } },
    { selector: 'th', format: 'inlineSurround', options: { suffix: ' ' } },
    ...['table', 'tr', 'li', 'ul', 'ol', 'hr', 'dt', 'dd', 'figcaption'].map((selector) => ({
      selector,
      format: 'block',
    })),
    ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'blockquote'].map((selector) => ({ selector, format: 'paragraph' })),
  ],
};

/** HTML that can run and style nothing, with its links made absolute, and its plain text. */
export function readHtml(markup: string, base?: string): { html: string; text: string } {
  const sanitize = load('sanitize-html') as typeof Sanitize;
  toText ??= (load('html-to-text') as typeof HtmlToText).compile(TEXT_OPTIONS);
  const linking =
    (name: string): Sanitize.Transformer =>
    (tagName, { alt, ...attributes }) => {
      const link = webLink(attributes[name], base);
      return { tagName, attribs: { ...(alt && { alt }), ...(link && { [name]: link }) } };
    };
  const html = sanitize(flattened(markup.replaceAll(TICKER, '&lt;$1&gt;')), {
    allowedTags: [...ARTICLE_ELEMENTS],
    allowedAttributes: { a: ['href'], img: ['src', 'alt'], td: ['colspan', 'rowspan'], th: ['colspan', 'rowspan'] },
    nonTextTags: ['script', 'style', 'textarea', 'option', 'noscript', 'template', 'title', 'svg', 'iframe', 'object'],
    transformTags: { a: linking('href'), img: linking('src'), section: 'div', article: 'div', center: 'div' },
    exclusiveFilter: ({ tag, attribs }) => tag === 'img' && !attribs.src,
  }).trim();
  return {
    html,
    text: toText(html)
      .replaceAll('\u00A0', ' ')
      .replaceAll(/\n\s*\n/g, '\n\n')
      .trim(),
  };
}
