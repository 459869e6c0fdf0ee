// Each backend is tried in a process of its own, so that a broken driver costs only that.
import type { Message } from '../../../shared/messages';
import type { BackendName, Device, Diagnosis } from '../../../shared/models';
import { Problem, messageOf } from '../../../shared/problem';
import { cudaObstacle } from '../backends/identify';
import { forkEngine, type EngineProcess } from './child';

/** Long enough for a driver to compile its first kernels. */
const TIMEOUT_MS = 120_000;

function reasonFor(error: unknown): Message {
  const message = messageOf(error);
  return message.code === 'engineCrashed' || message.code === 'unexpected'
    ? { ...message, code: 'backendCrashed' }
    : message;
}

type Tried<T> = { result: T } | { reason: Message };

/** Stops the process if the work fails or hangs. */
export async function tryOn<T>(
  engine: EngineProcess,
  signal: AbortSignal | undefined,
  work: (engine: EngineProcess) => Promise<T>,
): Promise<Tried<T>> {
  const timer = setTimeout(() => engine.stop({ code: 'backendCrashed', values: { cause: 'no answer' } }), TIMEOUT_MS);
  try {
    return { result: await work(engine) };
  } catch (error) {
    engine.stop();
    signal?.throwIfAborted();
    return { reason: reasonFor(error) };
  } finally {
    clearTimeout(timer);
  }
}

/** The same in a new process. */
export async function tryBackend<T>(
  entry: string,
  backend: BackendName,
  signal: AbortSignal | undefined,
  work: (engine: EngineProcess) => Promise<T>,
): Promise<Tried<T>> {
  const obstacle = backend === 'cuda' && cudaObstacle();
  if (obstacle) return { reason: obstacle };
  signal?.throwIfAborted();
  return tryOn(forkEngine(entry, backend, signal), signal, work);
}

export interface Started extends Pick<Diagnosis, 'unavailable'> {
  engine: EngineProcess;
  device: Device;
}

/** Starts the first of the candidates that works. */
export async function startFirst(
  entry: string,
  candidates: readonly BackendName[],
  signal?: AbortSignal,
): Promise<Started> {
  const unavailable: Started['unavailable'] = [];
  for (const backend of candidates) {
    const tried = await tryBackend(entry, backend, signal, async (engine) => ({
      engine,
      device: await engine.api.start(backend),
    }));
    if ('result' in tried) return { ...tried.result, unavailable };
    unavailable.push({ backend, ...tried });
  }
  // wasm needs nothing, so its failure says most.
  const { backend, reason } = unavailable.find((failed) => failed.backend === 'wasm') ?? unavailable[0]!;
  throw new Problem('backendUnavailable', { backend, cause: reason });
}
