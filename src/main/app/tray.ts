import { Menu, Tray, nativeImage } from 'electron';
import icon from '../../../resources/icon.png?inline';
import type { Preferences } from '../../shared/bridge';
import { showWindow } from './window';
import { WORDS } from './words';

let tray: Tray | undefined;

export function setTray(shown: boolean, language: Preferences['language'], refresh: () => void): void {
  if (!shown) {
    tray?.destroy();
    tray = undefined;
    return;
  }
  const words = WORDS[language];
  const width = process.platform === 'darwin' ? 18 : 32;
  tray ??= new Tray(nativeImage.createFromDataURL(icon).resize({ width })).on('click', () => showWindow());
  tray.setToolTip('Tagwire');
  tray.setContextMenu(
    Menu.buildFromTemplate([
      { label: words.open, click: () => showWindow() },
      { label: words.refresh, click: refresh },
      { type: 'separator' },
      { label: words.quit, role: 'quit' },
    ]),
  );
}
