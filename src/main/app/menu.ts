import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import { DAILY_VIEWS, OTHER_VIEWS, type MenuCommand, type Preferences } from '../../shared/bridge';
import { openLog } from './open-log';
import { sendToWindow } from './window';
import { WORDS } from './words';

const SEPARATOR: Item = { type: 'separator' };

export function setMenu(language: Preferences['language']): void {
  const words = WORDS[language];
  const role = (name: NonNullable<Item['role']> & keyof typeof words): Item => ({ role: name, label: words[name] });
  // The page hears the keys itself, since it knows whether the analyst is typing.
  const command = (name: MenuCommand, key?: string): Item => ({
    label: words[name],
    accelerator: key && `CmdOrCtrl+${key}`,
    registerAccelerator: false,
    click: () => sendToWindow({ type: 'command', command: name }),
  });
  const isMac = process.platform === 'darwin';
  const menus: Item[] = [
    ...(isMac ? [{ role: 'appMenu' as const }] : []),
    {
      label: words.file,
      submenu: [
        command('import', 'O'),
        command('addFeed', 'N'),
        command('refresh', 'R'),
        SEPARATOR,
        command('newLibrary'),
        command('openLibrary'),
        SEPARATOR,
        role('close'),
        ...(isMac ? [] : [role('quit')]),
      ],
    },
    {
      label: words.edit,
      submenu: [
        command('undo', 'Z'),
        command('redo', 'Shift+Z'),
        SEPARATOR,
        ...(['cut', 'copy', 'paste', 'selectAll'] as const).map(role),
      ],
    },
    {
      label: words.view,
      submenu: [
        ...DAILY_VIEWS.map((view, i) => command(view, String(i + 1))),
        ...OTHER_VIEWS.map((view) => command(view)),
        SEPARATOR,
        ...(['zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen'] as const).map(role),
      ],
    },
    ...(isMac ? [{ role: 'windowMenu' as const }] : []),
    {
      label: words.help,
      submenu: [
        command('palette', 'K'),
        command('shortcuts', '/'),
        SEPARATOR,
        { label: words.openLog, click: () => void openLog() },
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(menus));
}
