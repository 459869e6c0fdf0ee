import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme, screen, type Rectangle } from 'electron';
import type { WindowEvent } from '../../shared/bridge';
import { EVENT_CHANNEL } from '../../shared/channels';
import { preferences, savePreferences } from './preferences';
import { PAGES } from './security';

let current: BrowserWindow | undefined;

export const mainWindow = () => current;

export const sendToWindow = (event: WindowEvent) => current?.webContents.send(EVENT_CHANNEL, event);

/** The screen that it was on may have been unplugged since. */
function isOnScreen({ x, y, width }: Rectangle): boolean {
  const middle = x + width / 2;
  return screen
    .getAllDisplays()
    .some(
      ({ bounds: area }) => middle > area.x && middle < area.x + area.width && y >= area.y && y < area.y + area.height,
    );
}

function openWindow(query?: string): BrowserWindow {
  const { bounds, maximized } = preferences();
  const window = new BrowserWindow({
    title: 'Tagwire',
    width: 1360,
    height: 860,
    ...(bounds && isOnScreen(bounds) && bounds),
    minWidth: 980,
    minHeight: 600,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#ffffff',
    webPreferences: {
      preload: join(app.getAppPath(), 'out', 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => savePreferences({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));
  window.on('closed', () => (current = undefined));
  void window.loadURL(`${PAGES}index.html${query ? `#${encodeURIComponent(query)}` : ''}`);
  return window;
}

/** Brings the window to the front, or opens it. With a query, its inbox shows that. */
export function showWindow(query?: string): void {
  if (!current) return void (current = openWindow(query));
  if (current.isMinimized()) current.restore();
  current.focus();
  if (query !== undefined) sendToWindow({ type: 'show', query });
}
