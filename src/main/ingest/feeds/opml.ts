import type { Element } from 'domhandler';
import { decodeHTMLStrict } from 'entities';
import { Problem } from '../../../shared/problem';
import { FOLDER_SEPARATOR, type Subscription } from '../../../shared/sources';
import { attributeOf, childrenOf, nameOf, parseXml } from './xml';

/** A flat list gives folders as paths, such as "/Markets/Asia,/Daily". The first one counts. */
const categoryOf = (outline: Element) =>
  (attributeOf(outline, 'category') ?? '')
    .split(',')
    .map((path) => path.split('/').flatMap((name) => decodeHTMLStrict(name).trim() || []))
    .find(({ length }) => length > 0) ?? [];

function subscriptionsIn(parent: Element, folders: string[]): Subscription[] {
  return childrenOf(parent, 'outline').flatMap((outline) => {
    const title = decodeHTMLStrict(attributeOf(outline, 'text') || attributeOf(outline, 'title') || '');
    const url = attributeOf(outline, 'xmlurl');
    if (!url) return subscriptionsIn(outline, title ? [...folders, title] : folders);
    const folder = (folders.length > 0 ? folders : categoryOf(outline)).join(FOLDER_SEPARATOR);
    // A feed's outline that was never closed holds its neighbours.
    return [
      { title, url, site: attributeOf(outline, 'htmlurl') || null, folder },
      ...subscriptionsIn(outline, folders),
    ];
  });
}

export function parseOpml(text: string, file: string): Subscription[] {
  const root = parseXml(text).find((element) => nameOf(element) === 'opml');
  if (!root) throw new Problem('notOpml', { file });
  return childrenOf(root, 'body').flatMap((body) => subscriptionsIn(body, []));
}
