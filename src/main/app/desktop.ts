import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { app, nativeTheme } from 'electron';
import { appId } from '../../../package.json';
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

const CLOSING_MS = 10_000;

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
  // Windows shows notifications only from an app whose id is that of its shortcut.
  if (process.platform === 'win32') app.setAppUserModelId(app.isPackaged ? appId : process.execPath);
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
  app.once('will-quit', (event) => {
    const stopped = service.stop();
    // Elsewhere the service outlives the app for as long as it needs. Windows would kill it in the middle of closing.
    if (process.platform !== 'win32') return;
    event.preventDefault();
    app.releaseSingleInstanceLock();
    void Promise.race([stopped, setTimeout(CLOSING_MS)]).then(() => app.exit());
  });
  void app.whenReady().then(() => start(service));
}
