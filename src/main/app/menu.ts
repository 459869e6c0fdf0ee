import { Menu, type MenuItemConstructorOptions } from 'electron';

/** The system's own items, without the links to Electron's website that the default menu has. */
export function setMenu(): void {
  const first = process.platform === 'darwin' ? 'appMenu' : 'fileMenu';
  const roles: MenuItemConstructorOptions['role'][] = [first, 'editMenu', 'viewMenu', 'windowMenu'];
  Menu.setApplicationMenu(Menu.buildFromTemplate(roles.map((role) => ({ role }))));
}
