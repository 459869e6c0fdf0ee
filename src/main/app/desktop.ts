import { join } from 'node:path';
import { app, nativeTheme } from 'electron';
import { log, logProcess } from '../log';
import { answerWindow } from './ipc';
import { Libraries, launchLibrary } from './libraries';
import { setMenu } from './menu';
import { notifyOf } from './notifications';
import { preferences, watchPreferences } from './preferences';
import { printPdf } from './print';
import { systemProxyFor } from './proxy';
import { lockDown, registerScheme, servePages } from './security';
import { ServiceProcess } from './service-process';
import { setTray } from './tray';
import { viaChromium } from './via-chromium';
import { sendToWindow, showWindow } from './window';

function start(service: ServiceProcess): void {
  const libraries = new Libraries(service);
  app.on('window-all-closed', () => preferences().tray || app.quit());
  app.on('second-instance', () => showWindow());
  app.on('activate', () => showWindow());

  servePages(join(import.meta.dirname, '..', 'renderer'));
  lockDown();
  watchPreferences(({ language, theme, tray }) => {
    nativeTheme.themeSource = theme;
    setMenu(language);
    setTray(tray, language, () => void service.api.refreshFeeds({}).catch(() => {}));
  });
  answerWindow(service, libraries);
  showWindow();
}

export function runDesktop(): void {
  registerScheme();
  const library = launchLibrary();
  // A second launch brings the first one's window back, which may be in the tray, unless it names another library.
  if (!app.requestSingleInstanceLock() && library.folder === preferences().openLibrary) return app.quit();
  logProcess('app');
  app.on('render-process-gone', (_event, _contents, { reason, exitCode }) =>
    log.info('window stopped', { reason, exitCode }),
  );
  // It starts while Electron does.
  const service = new ServiceProcess(library, {
    event: (event) => (event.type === 'matches' ? notifyOf(event) : sendToWindow(event)),
    proxyFor: systemProxyFor,
    viaChromium,
    printPdf,
  });
  app.on('will-quit', () => service.stop());
  void app.whenReady().then(() => start(service));
}
