import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { readHtml } from '../html';
import { webLink } from '../links';
import { flattened } from '../nesting';
import { fromPlainText, type ReadDocument } from './document';
import { datesOf, headlineOf, withoutSiteName, wordsOf, type Page } from './page-facts';

/** A shorter text is no article to Readability. */
const SHORTEST = 140;

/** A fragment, as Markdown or Word gives it. A heading at its top is the title. */
export function fromFragment(markup: string): ReadDocument {
  const [heading, inside = ''] = /^\s*<h[1-3][^>]*>(.*?)<\/h[1-3]>/s.exec(markup) ?? [];
  const { html, text } = readHtml(markup.slice(heading?.length));
  if (heading) return { title: readHtml(inside).text, body: text, html };
  const { title, body } = fromPlainText(text);
  const [paragraph = '', first = ''] = /^<p>(.*?)<\/p>/s.exec(html) ?? [];
  return { title, body, html: title && readHtml(first).text === title ? html.slice(paragraph.length) : html };
}

/** Some sites, such as WeChat, hide the article until a script has run. What is hidden beside an article stays so. */
function revealArticle(page: Page): void {
  const lengthOf = (text: string) => text.replaceAll(/\s+/g, '').length;
  const scripts = [...page.querySelectorAll('body script, body style')].map(({ textContent }) => textContent);
  const total = lengthOf(page.querySelector('body')?.textContent ?? '') - lengthOf(scripts.join(''));
  for (const part of page.querySelectorAll('[style]')) {
    const hiding = /(visibility)\s*:\s*hidden|display\s*:\s*none/i.exec(part.getAttribute('style')!);
    if (!hiding) continue;
    const own = lengthOf(part.textContent);
    if (own > total / 2 && (hiding[1] || total - own < SHORTEST)) part.removeAttribute('style');
  }
}

/** A web page's article, without its menus and advertisements. */
export function fromPage(given: string, address?: string): ReadDocument {
  let markup = flattened(given);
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
  const headline = headlineOf(document);
  const shownTitle = headline && wordsOf(headline);
  const dates = datesOf(document, headline);
  // WeChat's articles are a mosaic of small boxes, of which Readability would keep only some.
  const boxed = document.querySelector('#js_content')?.innerHTML.replaceAll(' data-src=', ' src=');
  const account = document.querySelector('#js_name')?.textContent.trim();

  revealArticle(document);
  // Readability falls back on the whole page for a short article.
  for (const furniture of document.querySelectorAll('nav, body > header, body > footer')) furniture.remove();
  const article = new Readability(document, { charThreshold: SHORTEST }).parse();
  const title = shownTitle ?? withoutSiteName(article?.title || heading || '');
  const { html, text } = readHtml(
    (boxed?.trim() || (article?.content ?? markup)).replace(
      /<(h[1-3])\b[^>]*>([^<]*)<\/\1>/,
      (whole, _, words: string) => (words.trim() === title ? '' : whole),
    ),
    base,
  );
  // Structured data, which only Readability reads, is surer than the page's text, if it gives a time.
  const marked = article?.publishedTime ? [article.publishedTime] : [];
  return {
    title,
    body: text,
    html,
    url,
    author: account || (article?.byline ?? undefined),
    dates: marked[0]?.includes(':') ? [...marked, ...dates] : [...dates, ...marked],
  };
}
