import { dialog, shell } from 'electron';
import { causeOf } from '../../shared/problem';
import { LOG_FILE } from '../data-folders';
import { createLogFile } from '../log/file';
import { preferences } from './preferences';
import { WORDS } from './words';

export async function openLog(): Promise<void> {
  try {
    createLogFile();
    // It answers with a reason if no program opens such files.
    if (await shell.openPath(LOG_FILE)) shell.showItemInFolder(LOG_FILE);
  } catch (error) {
    dialog.showErrorBox(WORDS[preferences().language].noLog, causeOf(error));
  }
}
