import { z } from 'zod';
import { webLink } from '../links';
import type { ParsedFeed, Passage } from './feed';

// A field of the wrong type counts as absent, and costs nothing else.
const text = z
  .union([z.string(), z.number().transform(String)])
  .optional()
  .catch(undefined);
const person = z.object({ name: text }).optional().catch(undefined);

const itemSchema = z.object({
  id: text,
  url: text,
  external_url: text,
  title: text,
  content_html: text,
  content_text: text,
  summary: text,
  date_published: text,
  date_modified: text,
  author: person,
  authors: z.array(person).catch([]),
  tags: z.array(z.string()).catch([]),
});

const feedSchema = z.object({
  version: z.string().includes('jsonfeed.org'),
  title: text,
  home_page_url: text,
  items: z.array(itemSchema.catch({ authors: [], tags: [] })).catch([]),
});

const passage = (value: string | undefined, type: Passage['type'], base?: string) =>
  value ? { value, type, base } : undefined;

/** Undefined for JSON that is no JSON Feed. */
export function parseJsonFeed(json: unknown, address: string | undefined): ParsedFeed | undefined {
  const { data: feed } = feedSchema.safeParse(json);
  if (!feed) return undefined;
  const site = webLink(feed.home_page_url, address);
  return {
    title: passage(feed.title, 'unknown'),
    site,
    items: feed.items.map((item) => {
      const url = webLink(item.url ?? item.external_url, address ?? site);
      return {
        guid: item.id,
        title: passage(item.title, 'unknown'),
        content:
          passage(item.content_html, 'html', url ?? address) ?? passage(item.content_text || item.summary, 'text'),
        url,
        dates: [item.date_published, item.date_modified].filter((date) => date !== undefined),
        author: (item.authors[0] ?? item.author)?.name,
        categories: item.tags,
      };
    }),
  };
}
