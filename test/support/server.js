import { once } from 'node:events';
import { createServer } from 'node:http';

/** A local web server. `pages` holds each path's body, or a function that answers for it. */
export async function serve(pages = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const page = pages[request.url];
    if (typeof page === 'function') page(request, response);
    else response.writeHead(page === undefined ? 404 : 200).end(page);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const close = () => (server.closeAllConnections(), server.close());
  return { pages, requests, close, url: (path) => `http://127.0.0.1:${port}${path}` };
}

export const answer = (status, headers, body) => (_, response) => response.writeHead(status, headers).end(body);

const item = (fields) =>
  `<item>${Object.entries(fields)
    .map(([name, value]) => `<${name}>${value}</${name}>`)
    .join('')}</item>`;

export const rss = (items, title = 'Wire') =>
  `<rss version="2.0"><channel><title>${title}</title>${items.map(item).join('')}</channel></rss>`;
