import { join } from 'node:path';
import { app, BrowserWindow, dialog, shell, type OpenDialogOptions } from 'electron';
import { DateTime } from 'luxon';
import { shellContract } from '../../shared/bridge';
import { serve } from '../../shared/serve';

/** Files that the user has picked, to be read and to be written. The page may name no others. */
export const chosen = { toRead: new Set<string>(), toWrite: new Set<string>() };

const parent = () => BrowserWindow.getAllWindows()[0]!;

async function chooseToRead(options: OpenDialogOptions): Promise<string[]> {
  const { filePaths } = await dialog.showOpenDialog(parent(), options);
  for (const file of filePaths) chosen.toRead.add(file);
  return filePaths;
}

export const shellApi = serve(shellContract, {
  chooseImportFiles: () =>
    chooseToRead({
      properties: ['openFile', 'multiSelections'],
      filters: [{ name: 'CSV, JSON Lines', extensions: ['csv', 'tsv', 'jsonl', 'ndjson', 'gz'] }],
    }),

  chooseWordVectors: async () => (await chooseToRead({ properties: ['openFile'] }))[0] ?? null,

  async chooseExportFile({ format }) {
    const { canceled, filePath } = await dialog.showSaveDialog(parent(), {
      defaultPath: join(app.getPath('documents'), `tagwire-${DateTime.now().toISODate()}.${format}`),
      filters: [{ name: format, extensions: [format.split('.').at(-1)!] }],
      properties: ['showOverwriteConfirmation', 'createDirectory'],
    });
    if (canceled || !filePath) return null;
    chosen.toWrite.add(filePath);
    return filePath;
  },

  openLink: ({ url }) => shell.openExternal(url),
});
