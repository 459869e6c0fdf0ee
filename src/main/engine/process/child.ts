import { fork } from 'node:child_process';
import { yieldToAnalyst } from '../../../shared/priority';
import type { Message } from '../../../shared/messages';
import type { BackendName, Progress } from '../../../shared/models';
import { connect, processChannel, type Remote } from '../../../shared/rpc';
import { environmentFor } from '../backends/environment';
import type { EngineApi, EngineEvents } from './api';

const KEPT_STDERR = 2000;

export interface EngineProcess {
  api: Remote<EngineApi>;
  onProgress?: (progress: Progress) => void;
  onQuickModel?: EngineEvents['quickModel'];
  onLongTraining?: EngineEvents['longTraining'];
  alive: boolean;
  /** Ends the process at once, which frees the GPU. Open calls fail with the reason. */
  stop(reason?: Message): void;
}

export function forkEngine(entry: string, backend?: BackendName, signal?: AbortSignal): EngineProcess {
  const child = fork(entry, [], {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    env: { ...process.env, ...environmentFor(backend) },
  });
  if (child.pid) yieldToAnalyst(child.pid);
  const events: EngineEvents = {
    progress: (progress) => engine.onProgress?.(progress),
    quickModel: (manifest) => engine.onQuickModel?.(manifest),
    longTraining: async () => engine.onLongTraining?.(),
  };
  const { remote, close } = connect<EngineApi>(events, processChannel(child));
  const engine: EngineProcess = {
    api: remote,
    alive: true,
    stop(reason = { code: 'cancelled' }) {
      engine.alive = false;
      signal?.removeEventListener('abort', cancel);
      close(reason);
      child.kill('SIGKILL');
    },
  };

  const cancel = () => engine.stop();
  signal?.addEventListener('abort', cancel);

  let stderr = '';
  child.stderr!.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(-KEPT_STDERR)));
  const crashed = (cause: string) => engine.stop({ code: 'engineCrashed', values: { cause } });
  child.on('error', (error) => crashed(error.message));
  child.on('close', (code, killedBy) => crashed(`${killedBy ?? `exit code ${code}`} ${stderr}`.trim()));
  return engine;
}
