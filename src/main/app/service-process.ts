import { fork, type ChildProcess } from 'node:child_process';
import type { AppCalls } from '../../shared/bridge';
import type { Api } from '../../shared/contract';
import { connect, processChannel } from '../../shared/rpc';

/** Plain Node, not Electron's own: Dawn cannot read GPU buffers there, and its allocator fails near 2 GB. */
const nodeExecutable = () => process.env.TAGWIRE_NODE ?? process.env.npm_node_execpath ?? 'node';

/** The service in a child process. If it dies, the next call starts another. */
export class ServiceProcess {
  private running: { child: ChildProcess; api: Api } | undefined;

  constructor(
    private readonly entry: string,
    private readonly calls: AppCalls,
  ) {}

  get api(): Api {
    return (this.running ??= this.start()).api;
  }

  /** The service then cancels its jobs, and ends. */
  stop(): void {
    if (this.running?.child.connected) this.running.child.disconnect();
  }

  private start() {
    // JSON, because Electron's V8 may write a newer binary format than that Node can read.
    const child = fork(this.entry, [], { execPath: nodeExecutable(), execArgv: [], serialization: 'json' });
    const { remote, close } = connect<Api>(this.calls, processChannel(child));
    const ended = () => {
      if (this.running?.child === child) this.running = undefined;
      close({ code: 'serviceStopped' });
      this.calls.event({ type: 'jobs', jobs: [] });
    };
    child.once('exit', ended).once('error', ended);
    return { child, api: remote };
  }
}
