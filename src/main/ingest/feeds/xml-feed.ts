import type { Element } from 'domhandler';
import { webLink } from '../links';
import type { FeedItem, ParsedFeed, Passage } from './feed';
import { attributeOf, baseOf, childrenOf, contentOf, firstFilled, hasElements, nameOf, parseXml, textOf } from './xml';

const CONTENT = [
  'content:encoded',
  'content',
  'xhtml:body',
  'body',
  'fulltext',
  'description',
  'summary',
  'dc:description',
];
const DATES = [
  'pubdate',
  'pubtime',
  'published',
  'issued',
  'dcterms:issued',
  'dc:date',
  'date',
  'created',
  'updated',
  'modified',
  'dcterms:modified',
];

function passageOf(element: Element | undefined, address: string | undefined): Passage | undefined {
  if (!element) return undefined;
  const type = attributeOf(element, 'type') ?? '';
  const raw = contentOf(element);
  const encoded = attributeOf(element, 'mode') === 'base64' || /^application\/(?!.*xml)/.test(type);
  const value = encoded ? Buffer.from(raw, 'base64').toString() : raw;
  const isHtml = type.includes('html') || hasElements(element);
  return {
    value,
    type: isHtml ? 'html' : type.startsWith('text') ? 'text' : 'unknown',
    base: baseOf(element, address),
  };
}

/** The People's Bank of China, for one, writes its links as "www.…". */
const withScheme = (link: string) => link.replace(/^www\.(?=[\w-]+\.[\w.-]+(?:\/|$))/, 'https://www.');

function linkOf(element: Element, address: string | undefined): string | undefined {
  const links = childrenOf(element, 'link').filter((link) => (attributeOf(link, 'rel') ?? 'alternate') === 'alternate');
  const isPage = (link: Element) => Number((attributeOf(link, 'type') ?? 'html').includes('html'));
  return links
    .sort((a, b) => isPage(b) - isPage(a))
    .map((link) => webLink(withScheme(attributeOf(link, 'href') ?? contentOf(link)), baseOf(link, address)))
    .find(Boolean);
}

function authorOf(item: Element): string | undefined {
  const author = firstFilled(item, 'dc:creator', 'author');
  const name = author && (hasElements(author) ? textOf(author, 'name') : contentOf(author));
  // RSS writes "address (name)", and some feeds the other way round.
  return name?.replace(/^\S+@\S+ \((.+)\)$/, '$1').replace(/ \(\S+@\S+\)$/, '');
}

/** RSS gives the name, and Atom the other feed's whole head. */
function publisherOf(item: Element): string | undefined {
  const source = firstFilled(item, 'source');
  return source && (hasElements(source) ? textOf(source, 'title') : contentOf(source));
}

/** Atom's content may be data in XML, as EDGAR's is. What people read is then the summary. */
function bodyOf(item: Element): Element | undefined {
  const filled = childrenOf(item, ...CONTENT).filter((child) => contentOf(child) !== '');
  const isData = (child: Element) => /^(?!.*xhtml).*[/+]xml\b/.test(attributeOf(child, 'type') ?? '');
  return filled.find((child) => !isData(child)) ?? filled[0];
}

function itemOf(item: Element, address: string | undefined): FeedItem {
  const guid = firstFilled(item, 'guid');
  const permalink = guid && attributeOf(guid, 'ispermalink') !== 'false' ? webLink(contentOf(guid)) : undefined;
  const url = linkOf(item, address) ?? permalink;
  return {
    guid: textOf(item, 'guid', 'id') ?? attributeOf(item, 'rdf:about'),
    title: passageOf(firstFilled(item, 'title', 'dc:title'), address),
    content: passageOf(bodyOf(item), url ?? address),
    url,
    dates: childrenOf(item, ...DATES).map(contentOf),
    author: authorOf(item),
    publisher: publisherOf(item),
    categories: childrenOf(item, 'category', 'dc:subject')
      .map((category) => attributeOf(category, 'label') ?? attributeOf(category, 'term') ?? contentOf(category))
      .filter(Boolean),
  };
}

/** RSS 0.9 to 2.0, RDF or Atom. Undefined for anything else. */
export function parseXmlFeed(text: string, address: string | undefined): ParsedFeed | undefined {
  const root = parseXml(text).find((element) => /^(rss|feed|(\w+:)?rdf)$/.test(nameOf(element)));
  if (!root) return undefined;
  const [channel = root] = childrenOf(root, 'channel');
  // A saved feed has no address, but its links still lead to its site.
  const site = linkOf(channel, address);
  // In a feed that is cut short, the last item has no end and may lack part of its text.
  const isWhole = ({ name }: Element, i: number, all: Element[]) =>
    i < all.length - 1 || text.lastIndexOf(`</${name}`) > text.lastIndexOf(`<${name}`);
  const items = [...new Set([root, channel])].flatMap((parent) => childrenOf(parent, 'item', 'entry')).filter(isWhole);
  return {
    title: passageOf(firstFilled(channel, 'title', 'dc:title'), address),
    site,
    items: items.map((item) => itemOf(item, address ?? site)),
  };
}
