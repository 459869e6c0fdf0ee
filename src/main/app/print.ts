import { writeFile } from 'node:fs/promises';
import { BrowserWindow } from 'electron';

const PAGE_NUMBERS =
  '<div style="width:100%;color:#5e6777;font:8px sans-serif;text-align:center"><span class="pageNumber"></span> / <span class="totalPages"></span></div>';

/** Prints a report in a window that is never shown and runs no script. */
export async function printPdf(htmlFile: string, pdfFile: string): Promise<void> {
  const window = new BrowserWindow({
    show: false,
    webPreferences: { offscreen: true, javascript: false, sandbox: true, spellcheck: false },
  });
  try {
    await window.loadFile(htmlFile);
    const options = { displayHeaderFooter: true, headerTemplate: '<span></span>', footerTemplate: PAGE_NUMBERS };
    await writeFile(
      pdfFile,
      await window.webContents.printToPDF({ pageSize: 'A4', printBackground: true, ...options }),
    );
  } finally {
    window.destroy();
  }
}
