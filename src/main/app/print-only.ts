import { app } from 'electron';
import { causeOf } from '../../shared/problem';
import { printPdf } from './print';
import { lockDown } from './security';

/** Prints one PDF for the command line, and ends. */
export function printOnly(htmlFile: string, pdfFile: string): void {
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
}
