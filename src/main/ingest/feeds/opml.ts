import type { Element } from 'domhandler';
import { decodeHTMLStrict } from 'entities';
import { Problem } from '../../../shared/problem';
import { FOLDER_SEPARATOR, type Subscription } from '../../../shared/sources';
import { attributeOf, childrenOf, nameOf, parseXml } from './xml';

function subscriptionsIn(parent: Element, folders: string[]): Subscription[] {
  return childrenOf(parent, 'outline').flatMap((outline) => {
    const title = decodeHTMLStrict(attributeOf(outline, 'text') || attributeOf(outline, 'title') || '');
    const url = attributeOf(outline, 'xmlurl');
    if (!url) return subscriptionsIn(outline, title ? [...folders, title] : folders);
    const own = { title, url, site: attributeOf(outline, 'htmlurl') || null, folder: folders.join(FOLDER_SEPARATOR) };
    // A feed's outline that was never closed holds its neighbours.
    return [own, ...subscriptionsIn(outline, folders)];
  });
}

export function parseOpml(text: string, file: string): Subscription[] {
  const root = parseXml(text).find((element) => nameOf(element) === 'opml');
  if (!root) throw new Problem('notOpml', { file });
  return childrenOf(root, 'body').flatMap((body) => subscriptionsIn(body, []));
}
