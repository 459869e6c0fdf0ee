import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { checkNesting, readHtml } from '../html';
import { webLink } from '../links';
import { fromPlainText, type ReadDocument } from './document';

/** A fragment, as Markdown or Word gives it. A heading at its top is the title. */
export function fromFragment(markup: string): ReadDocument {
  const [heading, inside = ''] = /^\s*<h[1-3][^>]*>(.*?)<\/h[1-3]>/s.exec(markup) ?? [];
  const { html, text } = readHtml(markup.slice(heading?.length));
  if (heading) return { title: readHtml(inside).text, body: text, html };
  const { title, body } = fromPlainText(text);
  const [paragraph = '', first = ''] = /^<p>(.*?)<\/p>/s.exec(html) ?? [];
  return { title, body, html: title && readHtml(first).text === title ? html.slice(paragraph.length) : html };
}

/** A web page's article, without its menus and advertisements. */
export function fromPage(markup: string, address?: string): ReadDocument {
  checkNesting(markup);
  if (!/<body[\s>]/i.test(markup)) markup = `<body>${markup}</body>`;
  const { document } = parseHTML(/<html[\s>]/i.test(markup) ? markup : `<html>${markup}</html>`);
  const attribute = (selector: string, name: string) =>
    document.querySelector(selector)?.getAttribute(name) ?? undefined;
  const url = webLink(
    attribute('link[rel=canonical]', 'href') ?? attribute('meta[property="og:url"]', 'content'),
    address,
  );
  const base = webLink(attribute('base', 'href'), address) ?? address ?? url;
  const heading = document.querySelector('h1')?.textContent ?? document.querySelector('title')?.textContent;

  // Readability falls back on the whole page for a short article.
  for (const furniture of document.querySelectorAll('nav, body > header, body > footer')) furniture.remove();
  const article = new Readability(document, { charThreshold: 140 }).parse();
  const title = article?.title || heading || '';
  const { html, text } = readHtml(
    (article?.content ?? markup).replace(/<(h[12])\b[^>]*>([^<]*)<\/\1>/, (whole, _, words: string) =>
      words.trim() === title.trim() ? '' : whole,
    ),
    base,
  );
  return {
    title,
    body: text,
    html,
    url,
    author: article?.byline ?? undefined,
    date: article?.publishedTime ?? undefined,
  };
}
