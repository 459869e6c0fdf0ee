// A page's headline and date, which Readability finds only where they are marked as Western sites mark them.
import type { parseHTML } from 'linkedom';
import { isRecord, parseJson } from '../tables/json-values';
import { findDate } from './date-lines';

export type Page = ReturnType<typeof parseHTML>['document'];
type Part = NonNullable<ReturnType<Page['querySelector']>>;

const SEPARATOR = String.raw`\s*(?:[_|｜丨»·–—]|-{1,2})+\s*`;
/** A section's or a site's name after a Chinese headline. A lone hyphen also joins names, so it needs a telling ending. */
const CHINESE_SUFFIX =
  /(?:\s*(?:_|\|| [-–—] |--)\s*[^_|，：？！\s]{1,14}|\s*[-–—｜丨]+\s*[^-–—_|｜丨，：\s]{0,10}(?:网|網|报|報|社|频道|财经|財經|新闻|新聞|资讯|在线|门户|网站))$/;
const DATE_NAME =
  /pub(?:lish(?:ed)?)?[-_.: ]?(?:date|time|at)|date[-_.]?(?:published|issued)|release_date|create_at|issued$/i;
const VAGUE_DATE_NAME = /^(?:\w+[.:])?(?:date|time)$/i;
/** WeChat writes the date into the page by script. */
const SCRIPT_DATE =
  /\b(?:var ct|create_time|createTime|oriCreateTime)\s*[=:]\s*(?:JsDecode\()?["'](\d{10}|\d{4}-[\d: -]{5,14})["']/;
/** The line with the date is among this many elements after the headline. */
const NEAR = 40;
const LONGEST_DATE_LINE = 80;

export const wordsOf = (part: Part | null | undefined) => (part?.textContent ?? '').replaceAll(/\s+/g, ' ').trim();

const metaOf = (page: Page) =>
  Array.from(page.querySelectorAll('meta[content]'), (meta) => ({
    name: meta.getAttribute('property') ?? meta.getAttribute('name') ?? meta.getAttribute('itemprop') ?? '',
    value: meta.getAttribute('content')!.trim(),
  }));

/** The element that shows the headline: its words are the page's title, but for the names of a section and a site. */
export function headlineOf(page: Page): Part | undefined {
  const named = metaOf(page).filter(({ name }) => /^(?:og:title|ArticleTitle)$/i.test(name));
  const titles = [...named.map(({ value }) => value), wordsOf(page.querySelector('title'))];
  const [before, after] = [new RegExp(`${SEPARATOR}$`), new RegExp(`^${SEPARATOR}`)];
  const isHeadline = (words: string) =>
    titles.some((title) => {
      const start = words ? title.indexOf(words) : -1;
      const rest = title.slice(start + words.length);
      if (start < 0 || (rest && !after.test(rest)) || (start > 0 && !before.test(title.slice(0, start)))) return false;
      // A logo's words are in the title too.
      return title.split(/[_|｜]| [-–—»·] /).every((piece) => piece.trim().length <= words.length * (start ? 1 : 1.5));
    });
  return [...page.querySelectorAll('h1, h2, h3, [class*=itle], [id*=itle]')]
    .filter((part) => part.childElementCount < 5 && part.closest('body') && isHeadline(wordsOf(part)))
    .sort((a, b) => wordsOf(b).length - wordsOf(a).length)[0];
}

export function withoutSiteName(pageTitle: string): string {
  let title = pageTitle.trim();
  while (/\p{Script=Han}/u.test(title)) {
    const suffix = CHINESE_SUFFIX.exec(title.slice(-40))?.[0] ?? '';
    // What follows a column's name, as in "快讯|…", is the headline itself.
    if (!suffix || title.length - suffix.length < Math.max(6, suffix.length)) break;
    title = title.slice(0, -suffix.length);
  }
  return title;
}

/** A short line below the headline that gives a date, and is no sentence of the text. */
function shownDate(page: Page, headline: Part | null | undefined): string[] {
  const all = [...page.querySelectorAll('body *')];
  const start = headline ? all.indexOf(headline) + 1 : 0;
  for (const part of all.slice(start, start + NEAR)) {
    if (part.childElementCount > 10 || part.closest('a, script, style')) continue;
    // A list of links gives the dates of other articles.
    if (part.querySelector('li a') || part.closest('li')?.querySelector('a')) continue;
    const marked = part.localName === 'time' && part.getAttribute('datetime');
    if (marked) return [marked];
    const words = wordsOf(part);
    const found = words.length <= LONGEST_DATE_LINE && !/[。，]|\p{L}{4}\.$/u.test(words) && findDate(words);
    if (found && found.before.length <= 30 && !/updated|更新/i.test(found.before)) return found.readings;
  }
  return [];
}

/** From JSON-LD, an article's before its page's. Readability passes over any that lacks a context. */
function structuredDates(page: Page): string[] {
  const isArticle = (thing: Record<string, unknown>) =>
    Number(/Article|Posting/.test(JSON.stringify(thing['@type'] ?? '')));
  return [...page.querySelectorAll('script[type="application/ld+json"]')]
    .flatMap(({ textContent }) => parseJson(textContent))
    .filter(isRecord)
    .flatMap((thing) => [thing, thing['@graph'], thing.mainEntity].flat())
    .filter(isRecord)
    .sort((a, b) => isArticle(b) - isArticle(a))
    .flatMap(({ datePublished }) => (typeof datePublished === 'string' ? datePublished : []));
}

/** Best first. Call it before Readability, which takes the page apart. */
export function datesOf(page: Page, headline: Part | undefined): string[] {
  const meta = metaOf(page);
  const item = page.querySelector('[itemprop=datePublished]');
  const stated = [
    ...meta.filter(({ name }) => DATE_NAME.test(name)).map(({ value }) => value),
    item?.getAttribute('datetime') ?? wordsOf(item),
    ...structuredDates(page),
    ...Array.from(page.querySelectorAll('script'), ({ textContent }) => SCRIPT_DATE.exec(textContent)?.[1] ?? ''),
  ].filter(Boolean);
  const shown = shownDate(page, headline ?? page.querySelector('h1'));
  const vague = meta.filter(({ name }) => VAGUE_DATE_NAME.test(name)).map(({ value }) => value);
  // The page may show the time of a day that its head states alone.
  const figures = (date = '') => date.match(/\d+/g)?.map(Number).join();
  const refines = shown.length > 1 && figures(shown.at(-1)) === figures(stated[0]);
  return [...(refines ? shown : []), ...stated, ...shown, ...vague].flatMap((date) => [
    date,
    ...(findDate(date)?.readings ?? []),
  ]);
}
