// The entry of an Electron process that prints one PDF for the command line.
import { app } from 'electron';
import { causeOf } from '../../shared/problem';
import { printPdf } from './print';
import { lockDown } from './security';

const [htmlFile, pdfFile] = process.argv.slice(-2) as [string, string];

app.commandLine.appendSwitch('disable-background-networking');
app.dock?.hide();
app.on('window-all-closed', () => {});

async function print(): Promise<number> {
  await app.whenReady();
  lockDown();
  await printPdf(htmlFile, pdfFile);
  return 0;
}

void print()
  .catch((error: unknown) => {
    console.error(causeOf(error));
    return 1;
  })
  .then((code) => app.exit(code));
