// The entry of Electron's main process.
import { join } from 'node:path';
import { app, BrowserWindow } from 'electron';
import { EVENT_CHANNEL } from '../../shared/channels';
import { answerWindow } from './ipc';
import { setMenu } from './menu';
import { lockDown, registerScheme, servePages } from './security';
import { ServiceProcess } from './service-process';
import { openWindow } from './window';

const out = join(import.meta.dirname, '..');

app.commandLine.appendSwitch('disable-background-networking');
registerScheme();

const service = new ServiceProcess(join(out, 'main', 'service.js'), (event) => {
  for (const window of BrowserWindow.getAllWindows()) window.webContents.send(EVENT_CHANNEL, event);
});

app.on('window-all-closed', () => app.quit());
app.on('will-quit', () => service.stop());

// Not awaited: Electron becomes ready only after this module has finished loading.
void app.whenReady().then(() => {
  servePages(join(out, 'renderer'));
  lockDown();
  setMenu();
  answerWindow(service);
  openWindow(join(out, 'preload', 'index.cjs'));
});
