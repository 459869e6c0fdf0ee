// The entry of Electron's main process.
import { join } from 'node:path';
import { app, nativeTheme } from 'electron';
import { answerWindow } from './ipc';
import { setMenu } from './menu';
import { notifyOf } from './notifications';
import { preferences, savePreferences, watchPreferences } from './preferences';
import { printPdf } from './print';
import { systemProxyFor } from './proxy';
import { lockDown, registerScheme, servePages } from './security';
import { ServiceProcess } from './service-process';
import { setTray } from './tray';
import { sendToWindow, showWindow } from './window';

function start(): void {
  const service = new ServiceProcess(join(import.meta.dirname, 'service.js'), {
    event: (event) => (event.type === 'matches' ? notifyOf(event) : sendToWindow(event)),
    proxyFor: systemProxyFor,
    printPdf,
  });
  app.on('window-all-closed', () => preferences().tray || app.quit());
  app.on('will-quit', () => service.stop());
  app.on('second-instance', () => showWindow());
  app.on('activate', () => showWindow());

  servePages(join(import.meta.dirname, '..', 'renderer'));
  lockDown();
  watchPreferences(({ language, theme, tray }) => {
    nativeTheme.themeSource = theme;
    setMenu(language);
    setTray(tray, language, () => void service.api.refreshFeeds({}).catch(() => {}));
  });
  answerWindow(service);
  showWindow();
}

/** A second launch on the same library only brings the first one's window back, which may be in the tray. */
function isRunningAlready(): boolean {
  const library = process.env.TAGWIRE_LIBRARY ?? '';
  if (!app.requestSingleInstanceLock()) return preferences().openLibrary === library;
  savePreferences({ openLibrary: library });
  return false;
}

app.commandLine.appendSwitch('disable-background-networking');
registerScheme();
if (isRunningAlready()) app.quit();
// Not awaited: Electron becomes ready only after this module has finished loading.
else void app.whenReady().then(start);
