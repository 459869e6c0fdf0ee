// The entry of Electron's main process.
import { app } from 'electron';
import { runDesktop } from './desktop';
import { printOnly } from './print-only';
import { stopSpellCheckers } from './security';

app.commandLine.appendSwitch('disable-background-networking');
app.commandLine.appendSwitch('disable-component-update');
stopSpellCheckers();

// Not awaited: Electron becomes ready only after this module has finished loading.
if (app.commandLine.hasSwitch('print-pdf'))
  printOnly(app.commandLine.getSwitchValue('print-html'), app.commandLine.getSwitchValue('print-pdf'));
else runDesktop();
