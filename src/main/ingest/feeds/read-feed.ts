import { decodeHTMLStrict } from 'entities';
import { Problem } from '../../../shared/problem';
import { articleOrFault, madeId, tidy, untagged, type Item } from '../article';
import { DateOrderEvidence, needsOrder, parseDate } from '../dates';
import { looksLikeHtml, readHtml } from '../html';
import { parseJson } from '../tables/json-values';
import type { FeedItem, ParsedFeed, Passage } from './feed';
import { parseJsonFeed } from './json-feed';
import { parseXmlFeed } from './xml-feed';

const UNCLOSED_TAG = /<(?:p|img|hr|li|div)(?:\s+[\w-]+\s*=[^<>]*)?\s*\/?>/i;
const LONGEST_NAME = 200;

export interface FeedContents {
  title: string;
  site: string | null;
  items: Item[];
}

function read(passage: Passage | undefined): { text: string; html?: string } {
  if (!passage) return { text: '' };
  const { type, base } = passage;
  // Windows' quotation marks, read as Latin-1 somewhere upstream. HTML maps those numbers back.
  const value = passage.value.replaceAll(/[\u0080-\u009F]/g, (control) =>
    decodeHTMLStrict(`&#${control.charCodeAt(0)};`),
  );
  if (type === 'text') return { text: value };
  // What is still escaped here was escaped twice.
  const markup = !value.includes('<') && looksLikeHtml(decodeHTMLStrict(value)) ? decodeHTMLStrict(value) : value;
  if (type === 'html' || looksLikeHtml(markup) || UNCLOSED_TAG.test(markup)) return readHtml(markup, base);
  return { text: decodeHTMLStrict(value) };
}

const headline = (passage: Passage | undefined) =>
  passage?.type === 'text' ? passage.value : decodeHTMLStrict(read(passage).text);

/** A guid or link that two different items share names neither. */
function uniqueAmong(items: FeedItem[], part: 'guid' | 'url') {
  const owners = new Map<string | undefined, Set<string>>();
  for (const { [part]: value, title, content } of items)
    owners.set(value, (owners.get(value) ?? new Set<string>()).add(`${title?.value}\0${content?.value}`));
  return (item: FeedItem) => (owners.get(item[part])!.size === 1 ? item[part] : undefined);
}

export function toContents({ title, site, items }: ParsedFeed, zone: string): FeedContents {
  const [guidOf, linkOf] = [uniqueAmong(items, 'guid'), uniqueAmong(items, 'url')];
  const evidence = new DateOrderEvidence();
  for (const { dates } of items) evidence.add(dates[0] ?? '', '');

  // Nobody is there to ask about 01/02/2026, and no date is better than a wrong one.
  const inDoubt = (date: string) => evidence.doubt && needsOrder(date);
  const dateOf = ({ dates }: FeedItem) =>
    dates.map((date) => (inDoubt(date) ? undefined : parseDate(date, zone, evidence.order ?? 'dmy'))).find(Boolean);

  function bylineOf({ publisher, author }: FeedItem): string | undefined {
    const names = new Set([publisher === title?.value ? undefined : publisher, author].filter(Boolean));
    return [...names].join(' · ').slice(0, LONGEST_NAME) || undefined;
  }

  function toArticle(item: FeedItem) {
    const { text: body, html } = read(item.content);
    const [heading, guid] = [headline(item.title), guidOf(item)];
    if (
      ![heading.trim(), body.trim(), html, item.url, item.guid, item.author, ...item.dates, ...item.categories].some(
        Boolean,
      )
    )
      throw new Problem('rowHasNoText');
    return untagged({
      id: tidy(guid ?? linkOf(item) ?? madeId(heading, body, item.url, item.dates[0])),
      idKind: guid ? 'guid' : 'unnamed',
      title: heading,
      body,
      html,
      url: item.url ?? null,
      published: dateOf(item)?.toMillis() ?? null,
      author: bylineOf(item),
      categories: item.categories,
    });
  }

  return {
    title: tidy(headline(title)).replaceAll(/\s+/g, ' ').slice(0, LONGEST_NAME),
    site: site ?? null,
    items: items.map((item, i) => articleOrFault(`#${i + 1}`, () => toArticle(item))),
  };
}

/** Undefined if the text is no feed. */
export function readFeed(text: string, zone: string, address?: string): FeedContents | undefined {
  const feed = /^\s*\{/.test(text) ? parseJsonFeed(parseJson(text), address) : parseXmlFeed(text, address);
  return feed && toContents(feed, zone);
}
