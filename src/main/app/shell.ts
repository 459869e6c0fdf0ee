import { join } from 'node:path';
import { app, clipboard, dialog, shell, type OpenDialogOptions } from 'electron';
import { DateTime } from 'luxon';
import writeFileAtomic from 'write-file-atomic';
import { shellContract } from '../../shared/bridge';
import { EXTENSIONS } from '../../shared/importing';
import { Problem, causeOf } from '../../shared/problem';
import { serve } from '../../shared/serve';
import { whenFree } from '../../shared/when-free';
import type { Libraries } from './libraries';
import { preferences, savePreferences } from './preferences';
import { mainWindow } from './window';
import { WORDS } from './words';

/** Files that the user has picked, to be read and to be written. The page may name no others. */
export const chosen = { toRead: new Set<string>(), toWrite: new Set<string>() };

const DIALOGS: Record<string, OpenDialogOptions> = {
  articles: {
    properties: ['openFile', 'multiSelections'],
    filters: [{ name: 'Tagwire', extensions: [...Object.values(EXTENSIONS).flat(), 'gz'] }],
  },
  folder: { properties: ['openDirectory'] },
  opml: { properties: ['openFile'], filters: [{ name: 'OPML', extensions: ['opml', 'xml'] }] },
  model: { properties: ['openFile'], filters: [{ name: 'Tagwire', extensions: ['tagwire'] }] },
  any: { properties: ['openFile'] },
};

async function chooseExportFile({ format, name }: Record<'format' | 'name', string>): Promise<string | null> {
  const stem = name.replaceAll(/[\p{Cc}\\/:*?"<>|]+/gu, ' ').trim() || 'Tagwire';
  const { canceled, filePath } = await dialog.showSaveDialog(mainWindow()!, {
    title: WORDS[preferences().language].saveAs,
    defaultPath: join(app.getPath('documents'), `${stem} ${DateTime.now().toISODate()}.${format}`),
    filters: [{ name: format, extensions: [format.split('.').at(-1)!] }],
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  });
  if (canceled || !filePath) return null;
  chosen.toWrite.add(filePath);
  return filePath;
}

export const shellApiFor = (libraries: Libraries) =>
  serve(shellContract, {
    async chooseFiles({ kind }) {
      const title = WORDS[preferences().language][kind === 'folder' ? 'chooseFolder' : 'chooseFile'];
      const { filePaths } = await dialog.showOpenDialog(mainWindow()!, { title, ...DIALOGS[kind] });
      for (const file of filePaths) chosen.toRead.add(file);
      return filePaths;
    },

    chooseExportFile,

    async savePicture({ bytes, ...naming }) {
      const file = await chooseExportFile(naming);
      if (!file) return null;
      try {
        whenFree(() => writeFileAtomic.sync(file, Buffer.from(bytes)));
      } catch (error) {
        throw new Problem('fileUnwritable', { file, cause: causeOf(error) });
      }
      return file;
    },

    libraries: () => libraries.list(),
    openLibrary: ({ recent }) => libraries.open(recent),
    createLibrary: () => libraries.create(),

    openLink: ({ url }) => shell.openExternal(url),
    copy: (contents) => clipboard.write(contents),

    preferences(change) {
      savePreferences(change);
      const { language, theme, tray } = preferences();
      return { language, theme, tray };
    },
  });
