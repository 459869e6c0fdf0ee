import { BrowserWindow, nativeTheme } from 'electron';
import { PAGES } from './security';

export function openWindow(preload: string): void {
  const window = new BrowserWindow({
    title: 'Tagwire',
    width: 1320,
    height: 840,
    minWidth: 980,
    minHeight: 600,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#ffffff',
    webPreferences: { preload, sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
  });
  void window.loadURL(`${PAGES}index.html`);
}
