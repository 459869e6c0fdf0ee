import { isAbsolute, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { app, net, protocol, session } from 'electron';

const SCHEME = 'tagwire';
export const PAGES = `${SCHEME}://app/`;

const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

/** The window's own scheme serves the built renderer, and no other file. */
export function servePages(folder: string): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const file = join(folder, decodeURIComponent(new URL(url).pathname));
    const inside = relative(folder, file);
    if (!url.startsWith(PAGES) || inside.startsWith('..') || isAbsolute(inside))
      return new Response(null, { status: 404 });
    const response = await net.fetch(pathToFileURL(file).href);
    const headers = new Headers(response.headers);
    headers.set('Content-Security-Policy', CONTENT_POLICY);
    return new Response(response.body, { headers });
  });
}

/** No navigation but a reload, and no new windows, permissions or network for any page. */
export function lockDown(): void {
  app.on('web-contents-created', (_, contents) => {
    contents.on('will-frame-navigate', (event) => event.url !== contents.getURL() && event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.webRequest.onBeforeRequest(
    { urls: ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*'] },
    (_, answer) => answer({ cancel: true }),
  );
}

/** Each new session would download a dictionary from Google, even with its checker off. Must run before the app is ready. */
export function stopSpellCheckers(): void {
  app.on('session-created', (made) => {
    made.setSpellCheckerLanguages([]);
    made.setSpellCheckerEnabled(false);
  });
}
