import type { Text } from '../../../shared/examples';
import { Problem } from '../../../shared/problem';
import { checkLength, tidy } from '../article';
import { download, type Request } from './download';
import type { Network } from './network';
import { refusalOf, textOf } from './response';

/** SVG is left out, since it is a document. */
const PICTURE = /^image\/(png|jpeg|gif|webp|avif)$/;

async function fetchAs(pattern: RegExp, request: Request, network: Network) {
  const response = await download(request, network);
  if (response.status >= 300) throw refusalOf(response);
  const type = response.type?.essence ?? 'text/html';
  if (!pattern.test(type)) throw new Problem('wrongContentType', { type });
  return response;
}

/** The article on the page that a feed's item links to. */
export async function fetchPage(request: Request, network: Network): Promise<Text & { html?: string }> {
  const response = await fetchAs(/html/, { ...request, headers: { accept: 'text/html' } }, network);
  const page = (await import('../documents/page')).fromPage(textOf(response), response.url);
  checkLength(page);
  return { title: page.title, body: tidy(page.body), html: page.html };
}

/** As a data: address, since the window has no network of its own. */
export async function fetchPicture(request: Request, network: Network): Promise<string> {
  const { type, bytes } = await fetchAs(PICTURE, request, network);
  return `data:${type!.essence};base64,${bytes.toString('base64')}`;
}
