import type { Message } from '../../../shared/messages';
import type { BackendName, Device, Progress } from '../../../shared/models';
import { Problem, causeOf, messageOf } from '../../../shared/problem';
import type { Manifest } from '../model-file';
import { kindEntry } from '../kinds/registry';
import { cpuDevice } from '../backends/cpu-device';
import type { Trained, TrainRequest } from '../train';
import { forkEngine } from './child';
import { startFirst } from './try-backend';
import { fastestFirst } from './kept-timings';
import { timeBackends } from './time-backends';

// Linux ends a process that memory cannot hold with SIGKILL. The rest are V8's, TensorFlow's, wasm's and Dawn's words,
// and Windows's two exit codes.
const OUT_OF_MEMORY =
  /SIGKILL|out.?of.?(device.)?memory|OOM when|bad_alloc|allocation failed|Memory\.grow|Cannot enlarge memory|memory access out of bounds|exceeds the max buffer|larger than the maximum|exit code 3221225(495|773)/i;

const DISK_FAULT = /ENOSPC|EDQUOT|EFBIG|EROFS|EACCES/;

export interface Supervision {
  entry: string;
  /** The first backend to use, if the user named one. */
  backend?: BackendName;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  /** Called when the request's `quickFiles` are written. */
  onQuickModel?: (manifest: Manifest, device: Pick<Device, 'backend' | 'device'>) => void;
}

async function startFor(kind: string, entry: string, candidates: readonly BackendName[], signal: AbortSignal) {
  if (kindEntry(kind).neural) return startFirst(entry, candidates, signal);
  return { engine: forkEngine(entry, undefined, signal), device: cpuDevice('cpu') };
}

/**
 * Trains in a child process. If memory runs out or the backend fails, another goes on from the checkpoint.
 * So does one that turns out to be faster, when a long training has the backends timed.
 */
export async function superviseTraining(
  request: TrainRequest,
  { entry, backend, signal, onProgress, onQuickModel }: Supervision,
): Promise<Trained & { device: Device }> {
  const notes: Message[] = [];
  const crashed = new Set<BackendName>();
  const usable = () => fastestFirst().filter((name) => !crashed.has(name));
  const start = (candidates: BackendName[]) => startFor(request.kind, entry, candidates, signal);
  let { settings } = request;
  let { engine, device } = await start(backend ? [backend] : usable());
  let mayTime = !backend;
  let faster: BackendName | undefined;

  async function timeOthers() {
    if (!mayTime) return;
    mayTime = false;
    const fastest = (await timeBackends(entry, { signal })).timings.find((timing) => !crashed.has(timing.backend));
    if (!fastest || fastest.backend === device.backend) return;
    faster = fastest.backend;
    engine.stop();
  }

  /** Starts the process that is to go on after an error, or throws. */
  async function recover(error: unknown) {
    if (faster && !signal.aborted) return start([faster, device.backend]);
    const { code } = messageOf(error);
    if ((code !== 'engineCrashed' && code !== 'unexpected') || DISK_FAULT.test(causeOf(error))) throw error;
    if (OUT_OF_MEMORY.test(causeOf(error))) {
      const batchSize = Math.floor(Number(settings.batchSize) / 2);
      if (batchSize >= 1) {
        settings = { ...settings, batchSize };
        notes.push({ code: 'resumedWithSmallerBatch', values: { batchSize } });
        return start([device.backend]);
      }
    } else if (kindEntry(request.kind).neural) {
      crashed.add(device.backend);
      const next = await start(usable()).catch(() => signal.throwIfAborted());
      if (next) {
        notes.push({ code: 'resumedOnBackend', values: { from: device.backend, to: next.device.backend } });
        return next;
      }
    }
    if (code !== 'engineCrashed' || notes.some((note) => note.code === 'engineRestarted'))
      throw OUT_OF_MEMORY.test(causeOf(error)) ? new Problem('outOfMemory') : error;
    notes.push({ code: 'engineRestarted' });
    return start([device.backend]);
  }

  for (;;) {
    try {
      engine.onProgress = (progress) => onProgress({ ...progress, notes });
      const used = { backend: device.backend, device: device.device };
      engine.onQuickModel = (manifest) => onQuickModel?.(manifest, used);
      engine.onLongTraining = timeOthers;
      settings = await engine.api.resolveSettings(request.kind, settings);
      const trained = await engine.api.train({ ...request, settings });
      engine.stop();
      return { ...trained, notes: [...notes, ...trained.notes], device };
    } catch (error) {
      engine.stop();
      ({ engine, device } = await recover(error));
      faster = undefined;
    }
  }
}
