import type { Command } from 'commander';
import type { Api } from '../../shared/contract';
import { formatMessage, type MessageCode } from '../../shared/messages';
import { causeOf } from '../../shared/problem';
import { log, logProcess } from '../log';
import { openService } from '../service';
import { progressPrinter } from './progress';
import { printable } from './text';

/** Notices of what no command's result or error tells. */
const TOLD: MessageCode[] = ['notAllTagged', 'articlesSetAside'];

/** PowerShell reads a program's output in the console's code page, which garbles all but ASCII, and can break the JSON. */
function jsonLine(value: unknown): string {
  const line = JSON.stringify(value);
  return process.platform === 'win32'
    ? line?.replaceAll(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    : line;
}

export interface Session {
  api: Api;
  /** Prints a result to standard output: as one line of JSON under `--json`, or else for people. */
  print(json: unknown, forPeople: () => string): void;
}

export type Run = (command: Command, work: (session: Session) => Promise<void>) => Promise<void>;

/** Runs a command's work against the library. The first Ctrl-C cancels cleanly, and the second ends at once. */
export async function inSession(command: Command, programFolder: string, work: (session: Session) => Promise<void>) {
  const options = command.optsWithGlobals<{ library?: string; json?: boolean }>();
  // Only its name: the arguments may hold a password or a note.
  logProcess('cli', {
    command: command.parent?.parent ? `${command.parent.name()} ${command.name()}` : command.name(),
  });
  const progress = progressPrinter();
  let changed = false;
  const service = openService({
    folder: options.library,
    programFolder,
    onEvent(event) {
      if (event.type === 'jobs') progress(event.jobs[0]);
      if (event.type === 'notice' && TOLD.includes(event.message.code))
        console.error(printable(formatMessage(event.message)));
      changed ||= event.type === 'changed';
    },
  });
  async function interrupt(signal: NodeJS.Signals) {
    log.info('interrupted', { signal });
    if ((await service.api.jobs({})).length > 0) service.cancelAll();
    else process.kill(process.pid, signal);
  }
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => void interrupt(signal));
  try {
    await work({
      api: service.api,
      print: (json, forPeople) => console.log(options.json ? jsonLine(json) : printable(forPeople())),
    });
    if (changed)
      await service.api
        .keepUp({})
        .catch((error: unknown) => console.error(printable(`tagwire: no backup was made. ${causeOf(error)}`)));
  } finally {
    await service.close();
  }
}
