import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { app, dialog } from 'electron';
import { Problem } from '../../shared/problem';
import { OWN_LIBRARY } from '../data-folders';
import { preferences, savePreferences } from './preferences';
import type { LibraryPlace, ServiceProcess } from './service-process';
import { mainWindow } from './window';
import { WORDS } from './words';

const MOST_RECENT = 8;

const isLibrary = (folder: string) => existsSync(join(folder, 'library.sqlite'));
const placeOf = (folder: string): LibraryPlace => ({ folder, mustExist: folder !== OWN_LIBRARY });

/** The one that the launch names, or else the one that was last open. */
export function launchLibrary(): LibraryPlace {
  const named = process.env.TAGWIRE_LIBRARY;
  if (named) return { folder: resolve(named), mustExist: false };
  const { openLibrary, chosenLibrary = OWN_LIBRARY } = preferences();
  return placeOf((!app.requestSingleInstanceLock() && openLibrary) || chosenLibrary);
}

/** Which library the window shows, and which it has shown. */
export class Libraries {
  constructor(private readonly service: ServiceProcess) {
    this.remember();
  }

  list() {
    const { folder } = this.service.library;
    const known = new Set([...(preferences().recentLibraries ?? []), OWN_LIBRARY]);
    return { current: folder, recent: [...known].filter((other) => other !== folder && isLibrary(other)) };
  }

  /** A recent one, or else one that the analyst picks. */
  async open(recent?: string): Promise<void> {
    if (recent && !this.list().recent.includes(recent)) throw new Problem('fileNotChosen');
    const folder =
      recent ??
      (
        await dialog.showOpenDialog(mainWindow()!, {
          title: WORDS[preferences().language].chooseFolder,
          properties: ['openDirectory'],
        })
      ).filePaths[0];
    if (!folder) return;
    if (!isLibrary(folder)) throw new Problem('notALibrary', { folder });
    this.switchTo(placeOf(folder));
  }

  async create(): Promise<void> {
    const { canceled, filePath: folder } = await dialog.showSaveDialog(mainWindow()!, {
      title: WORDS[preferences().language].saveAs,
      // Not Documents, which OneDrive and iCloud often sync. Syncing an open database can damage it.
      defaultPath: join(app.getPath('home'), WORDS[preferences().language].libraryName),
      properties: ['createDirectory'],
    });
    if (canceled || !folder) return;
    if (existsSync(folder) && readdirSync(folder).length > 0)
      throw new Problem('folderNotEmpty', { folder: basename(folder) });
    this.switchTo({ folder, mustExist: false });
  }

  private switchTo(place: LibraryPlace): void {
    this.service.switchTo(place);
    savePreferences({ chosenLibrary: place.folder });
    this.remember();
    mainWindow()?.reload();
  }

  private remember(): void {
    const { folder } = this.service.library;
    const recentLibraries = [...new Set([folder, ...(preferences().recentLibraries ?? [])])].slice(0, MOST_RECENT);
    savePreferences({ recentLibraries, ...(app.hasSingleInstanceLock() && { openLibrary: folder }) });
  }
}
