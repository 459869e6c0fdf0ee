// Real feeds are seldom well-formed XML, so this reads them with a forgiving parser, and leaves entities to the last.
import { render } from 'dom-serializer';
import { isCDATA, isTag, isText, type AnyNode, type Element } from 'domhandler';
import { decodeHTMLStrict } from 'entities';
import { parseDocument } from 'htmlparser2';
import { resolveLink } from '../links';
import { checkNesting } from '../nesting';

/** The usual prefix of each namespace that matters. The feed formats' own have none. */
const PREFIXES: [RegExp, string][] = [
  [/w3\.org\/2005\/atom|purl\.org\/atom|purl\.org\/rss\/1\.0\/?$|my\.netscape\.com|userland\.com/i, ''],
  [/purl\.org\/dc\/elements/i, 'dc:'],
  [/purl\.org\/dc\/terms/i, 'dcterms:'],
  [/modules\/content/i, 'content:'],
];

/** A < that opens nothing, outside CDATA. */
const BARE_BRACKET =
  /<!\[CDATA\[[^]*?(?:\]\]>|$)|<(?![/!?]|[A-Za-z_][\w:.-]*(?:\s[^<>]*)?\/?>|[A-Za-z_][\w:.-]*\s+[\w:-]+\s*=)/g;

export function parseXml(sloppy: string): Element[] {
  const text = sloppy.replaceAll(BARE_BRACKET, (found) => (found === '<' ? '&lt;' : found));
  checkNesting(text, true);
  return parseDocument(text, { xmlMode: true, decodeEntities: false }).children.filter(isTag);
}

const parentOf = ({ parent }: Element) => (parent && isTag(parent) ? parent : undefined);

const inherited = (element: Element | undefined, name: string): string | undefined =>
  element && (element.attribs[name] ?? inherited(parentOf(element), name));

/** In lower case, under its namespace's usual prefix. */
export function nameOf(element: Element): string {
  const [prefix, local] = element.name.split(':') as [string, string?];
  const namespace = local && inherited(element, `xmlns:${prefix}`);
  const usual = namespace ? PREFIXES.find(([pattern]) => pattern.test(namespace))?.[1] : undefined;
  return (usual === undefined ? element.name : usual + local).toLowerCase();
}

/** Those with any of the names, in the order of the names. */
export function childrenOf(element: Element, ...names: string[]): Element[] {
  const named = element.children.filter(isTag).map((child) => ({ child, rank: names.indexOf(nameOf(child)) }));
  return named
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ child }) => child);
}

export function attributeOf(element: Element, name: string): string | undefined {
  const value = Object.entries(element.attribs).find(([key]) => key.toLowerCase() === name)?.[1];
  return value === undefined ? undefined : decodeHTMLStrict(value).trim();
}

export const hasElements = (element: Element) => element.children.some(isTag);

/** What is inside, as text or as markup. Between elements, entities belong to the markup and stay. */
export function contentOf(element: Element): string {
  const inline = hasElements(element);
  const content = (node: AnyNode): string => {
    if (isCDATA(node)) return node.children.map((child) => (isText(child) ? child.data : '')).join('');
    if (isText(node)) return inline ? node.data : decodeHTMLStrict(node.data);
    return isTag(node) ? render(node, { encodeEntities: false }).replaceAll(/(<\/?)\w+:/g, '$1') : '';
  };
  return element.children.map(content).join('').trim();
}

export const firstFilled = (element: Element, ...names: string[]) =>
  childrenOf(element, ...names).find((child) => contentOf(child) !== '');

export function textOf(element: Element, ...names: string[]): string | undefined {
  const child = firstFilled(element, ...names);
  return child && contentOf(child);
}

/** What the element's relative links start from. */
export function baseOf(element: Element | undefined, address: string | undefined): string | undefined {
  if (!element) return address;
  const outer = baseOf(parentOf(element), address);
  return resolveLink(attributeOf(element, 'xml:base'), outer)?.href ?? outer;
}
