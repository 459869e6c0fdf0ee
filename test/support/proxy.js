import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { join } from 'node:path';

/** For NODE_OPTIONS. */
export const NO_DNS = `--require "${join(import.meta.dirname, 'no-dns.cjs')}"`;

/** A certificate that signs itself, as a firm's own does. `path` names files in a scratch folder. */
export function certificate(path, ...names) {
  const [file, keyFile] = [path('firm.pem'), path('firm.key')];
  const alternatives = `subjectAltName=${['IP:127.0.0.1', ...names.map((name) => `DNS:${name}`)].join()}`;
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=Firm'.split(' ');
  execFileSync('openssl', [...request, '-addext', alternatives, '-out', file, '-keyout', keyFile], { stdio: 'ignore' });
  return { file, cert: readFileSync(file), key: readFileSync(keyFile) };
}

/** Each takes a Proxy-Authorization header, and gives the next challenge, or nothing once it is satisfied. */
export const basic = (user, password) => (given) =>
  given === `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}` ? undefined : 'Basic realm="Firm"';

export const ntlm = (user) => (given) => {
  const message = Buffer.from(given?.replace('NTLM ', '') ?? '', 'base64');
  if (message[8] === 3 && message.includes(Buffer.from(user, 'utf16le'))) return undefined;
  if (message[8] !== 1) return 'NTLM';
  const challenge = Buffer.alloc(48);
  challenge.write('NTLMSSP\0\x02', 'latin1');
  challenge.writeUInt32LE(0x88207, 20);
  challenge.write('12345678', 24);
  for (const offset of [16, 44]) challenge.writeUInt32LE(48, offset);
  return `NTLM ${challenge.toString('base64')}`;
};

/**
 * A proxy that inspects traffic, and answers from `pages` by whole address, so that nothing leaves it.
 * `direct` is its https side, as a server of its own.
 */
export async function inspectingProxy(pages, { tls, signIn = () => undefined, blocked } = {}) {
  const [requests, targets, logins, sockets] = [[], [], [], new Set()];
  function respond(url, request, response) {
    requests.push({ url, headers: request.headers, time: performance.now() });
    const page = pages[url];
    if (typeof page === 'function') page(request, response);
    else response.writeHead(page === undefined ? 404 : 200).end(page);
  }
  function challengeFor({ url, headers: { 'proxy-authorization': given } }) {
    targets.push(url);
    if (given) logins.push(given);
    return signIn(given);
  }
  const inner = createSecureServer({ cert: tls?.cert, key: tls?.key }, (request, response) =>
    respond(`https://${request.headers.host}${request.url}`, request, response),
  );
  const server = createServer((request, response) => {
    const challenge = challengeFor(request);
    if (challenge) response.writeHead(407, { 'proxy-authenticate': challenge, 'content-length': 0 }).end();
    else respond(request.url, request, response);
  });
  server.on('connect', (request, socket) => {
    const challenge = challengeFor(request);
    if (request.url === blocked) return socket.end('HTTP/1.1 403 No\r\n\r\n');
    const refusal = `407 Sign in\r\nProxy-Authenticate: ${challenge}\r\nContent-Length: 0`;
    socket.write(`HTTP/1.1 ${challenge ? refusal : '200 OK'}\r\n\r\n`);
    (challenge ? server : inner).emit('connection', socket);
  });
  for (const one of [server, inner]) {
    one.on('connection', (socket) => sockets.add(socket.on('error', () => {})));
    await once(one.listen(0, '127.0.0.1'), 'listening');
  }
  const host = `127.0.0.1:${server.address().port}`;
  function close() {
    for (const socket of sockets) socket.destroy();
    for (const one of [server, inner]) one.close();
  }
  return {
    host,
    url: `http://${host}`,
    direct: `https://127.0.0.1:${inner.address().port}`,
    pages,
    requests,
    /** All that it was asked for, tunnels and refused requests too. */
    targets,
    logins,
    close,
  };
}
