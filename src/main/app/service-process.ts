import { fork, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import { app } from 'electron';
import type { AppCalls } from '../../shared/bridge';
import type { Api } from '../../shared/contract';
import { Problem } from '../../shared/problem';
import { connect, processChannel } from '../../shared/rpc';
import { log } from '../log';

/** A service that keeps dying is left until the next call, instead of being started in a circle. */
const RESTARTS = { most: 3, withinMs: 60_000 };

export interface LibraryPlace {
  folder: string;
  mustExist: boolean;
}

/** Plain Node, not Electron's own: Dawn cannot read GPU buffers there, and its allocator fails near 2 GB. */
function runtime() {
  const own = join(process.resourcesPath, 'runtime');
  return app.isPackaged
    ? { execPath: join(own, process.platform === 'win32' ? 'node.exe' : 'node'), folder: join(own, 'out', 'main') }
    : { execPath: process.env.TAGWIRE_NODE ?? process.env.npm_node_execpath ?? 'node', folder: import.meta.dirname };
}

/** The service in a child process. If it dies, another is started and the window is told. */
export class ServiceProcess {
  private running: { child: ChildProcess; api: Api } | undefined;
  private deaths: number[] = [];

  constructor(
    public library: LibraryPlace,
    private readonly calls: AppCalls,
  ) {
    this.running = this.start();
  }

  get api(): Api {
    return (this.running ??= this.start()).api;
  }

  /** The service then breaks off its jobs, and ends. The promise is kept when it has. */
  async stop(): Promise<void> {
    const child = this.running?.child;
    this.running = undefined;
    if (!child?.connected) return;
    child.disconnect();
    await new Promise((resolve) => child.once('exit', resolve));
  }

  switchTo(library: LibraryPlace): void {
    void this.stop();
    this.library = library;
    this.running = this.start();
  }

  private start() {
    const { execPath, folder } = runtime();
    const args = [this.library.folder, ...(this.library.mustExist ? ['existing'] : [])];
    // On Windows, a child that inherits the standard streams opens a console window, even if it is told to hide.
    const unseen = process.platform === 'win32' && { stdio: 'ignore' as const, windowsHide: true };
    // JSON, because Electron's V8 may write a newer binary format than that Node can read.
    const child = fork(join(folder, 'service.js'), args, { execPath, execArgv: [], serialization: 'json', ...unseen });
    const { remote, close } = connect<Api>(this.calls, processChannel(child));
    const ended = (error?: unknown) => {
      const crashed = this.running?.child === child;
      close({ code: crashed ? 'serviceStopped' : 'cancelled' });
      if (!crashed) return;
      const { pid, exitCode, signalCode: signal } = child;
      log.failure('service crashed', error ?? new Problem('serviceStopped'), { pid, exitCode, signal });
      this.restart();
    };
    child.once('exit', () => ended()).once('error', ended);
    return { child, api: remote };
  }

  private restart(): void {
    this.running = undefined;
    this.calls.event({ type: 'jobs', jobs: [] });
    this.deaths = [...this.deaths.filter((time) => Date.now() - time < RESTARTS.withinMs), Date.now()];
    if (this.deaths.length > RESTARTS.most) return log.info('service left stopped', { crashes: this.deaths.length });
    log.info('service restarted');
    // Any call opens the library, which takes up its schedule and a broken-off training.
    this.api.jobs({}).then(
      () => this.calls.event({ type: 'notice', message: { code: 'serviceRestarted' } }),
      () => {},
    );
  }
}
