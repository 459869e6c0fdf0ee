import { existsSync } from 'node:fs';
import type { Message } from '../../../shared/messages';
import { BACKENDS, type BackendName, type Diagnosis } from '../../../shared/models';
import { Problem, messageOf } from '../../../shared/problem';
import { forkEngine, type EngineProcess } from './child';

/** Long enough for a driver to compile its first kernels. */
const START_TIMEOUT_MS = 120_000;

/** Spares loading TensorFlow where CUDA plainly cannot work. The second path is the driver under WSL. */
function cudaObstacle(): Message | undefined {
  if (process.platform !== 'linux') return { code: 'cudaNeedsLinux' };
  return ['/proc/driver/nvidia', '/usr/lib/wsl/lib/libcuda.so'].some(existsSync) ? undefined : { code: 'cudaNoDriver' };
}

function reasonFor(error: unknown): Message {
  const message = messageOf(error);
  return message.code === 'engineCrashed' || message.code === 'unexpected'
    ? { ...message, code: 'backendCrashed' }
    : message;
}

export interface Started {
  engine: EngineProcess;
  diagnosis: Diagnosis;
}

/** Tries each backend in a process of its own, so that a broken driver costs only that, and keeps the first that works. */
export async function startFastest(
  entry: string,
  candidates: readonly BackendName[] = BACKENDS,
  signal?: AbortSignal,
): Promise<Started> {
  const unavailable: Diagnosis['unavailable'] = [];
  for (const backend of candidates) {
    const obstacle = backend === 'cuda' ? cudaObstacle() : undefined;
    if (obstacle) {
      unavailable.push({ backend, reason: obstacle });
      continue;
    }
    signal?.throwIfAborted();
    const engine = forkEngine(entry, backend, signal);
    const timer = setTimeout(
      () => engine.stop({ code: 'backendCrashed', values: { cause: 'no answer' } }),
      START_TIMEOUT_MS,
    );
    try {
      return { engine, diagnosis: { ...(await engine.api.start(backend)), unavailable } };
    } catch (error) {
      engine.stop();
      signal?.throwIfAborted();
      unavailable.push({ backend, reason: reasonFor(error) });
    } finally {
      clearTimeout(timer);
    }
  }
  const { backend, reason } = unavailable.at(-1)!;
  throw new Problem('backendUnavailable', { backend, cause: reason });
}
