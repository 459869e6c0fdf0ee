import { ipcMain } from 'electron';
import { z } from 'zod';
import { shellContract } from '../../shared/bridge';
import { CALL_CHANNEL, DROP_CHANNEL } from '../../shared/channels';
import { contract } from '../../shared/contract';
import { Problem, toOutcome } from '../../shared/problem';
import type { Libraries } from './libraries';
import { PAGES } from './security';
import type { ServiceProcess } from './service-process';
import { chosen, shellApiFor } from './shell';

interface PathArguments {
  file?: unknown;
  files?: unknown;
  settings?: { wordVectors?: unknown };
  variants?: PathArguments[];
}

function checkPaths(name: string, { file, files, settings, variants }: PathArguments): void {
  if (Array.isArray(variants)) for (const variant of variants) checkPaths(name, variant ?? {});
  const allowed: Set<unknown> = name.startsWith('export') ? chosen.toWrite : chosen.toRead;
  if (![file, files, settings?.wordVectors].flat().every((path) => !path || allowed.has(path)))
    throw new Problem('fileNotChosen');
}

/** Passes the page's calls to the shell or the service, whose schemas check them. */
export function answerWindow(service: ServiceProcess, libraries: Libraries): void {
  const shellApi = shellApiFor(libraries);
  ipcMain.handle(DROP_CHANNEL, ({ senderFrame }, paths: unknown) => {
    if (senderFrame?.url.startsWith(PAGES))
      for (const path of z.array(z.string()).parse(paths)) chosen.toRead.add(path);
  });
  ipcMain.handle(CALL_CHANNEL, ({ senderFrame }, name: string, input: unknown) =>
    toOutcome(async (): Promise<unknown> => {
      if (!senderFrame?.url.startsWith(PAGES)) throw new Problem('badArguments', { cause: 'unknown sender' });
      if (Object.hasOwn(shellContract, name)) return shellApi[name as keyof typeof shellContract](input as never);
      if (!Object.hasOwn(contract, name)) throw new Problem('badArguments', { cause: `unknown call ${name}` });
      checkPaths(name, input ?? {});
      return service.api[name as keyof typeof contract](input as never);
    }),
  );
}
