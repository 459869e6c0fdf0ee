import type { Message } from '../../../shared/messages';
import { BACKENDS, type BackendName, type Device, type Progress } from '../../../shared/models';
import { Problem, causeOf, messageOf } from '../../../shared/problem';
import type { Manifest } from '../model-file';
import { kindEntry } from '../kinds/registry';
import { cpuDevice } from '../backends/cpu-device';
import type { Trained, TrainRequest } from '../train';
import { forkEngine } from './child';
import { startFastest } from './choose-backend';

// Linux ends a process that memory cannot hold with SIGKILL. The rest are V8's, TensorFlow's, wasm's and Dawn's words.
const OUT_OF_MEMORY =
  /SIGKILL|out.?of.?(device.)?memory|OOM when|bad_alloc|allocation failed|Memory\.grow|Cannot enlarge memory|memory access out of bounds|exceeds the max buffer|larger than the maximum/i;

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
  if (kindEntry(kind).neural) {
    const { engine, diagnosis } = await startFastest(entry, candidates, signal);
    return { engine, device: diagnosis as Device };
  }
  return { engine: forkEngine(entry, undefined, signal), device: cpuDevice('cpu') };
}

/** Trains in a child process. If memory runs out or the backend fails, another goes on from the checkpoint. */
export async function superviseTraining(
  request: TrainRequest,
  { entry, backend, signal, onProgress, onQuickModel }: Supervision,
): Promise<Trained & { device: Device }> {
  const notes: Message[] = [];
  let { settings } = request;
  let { engine, device } = await startFor(request.kind, entry, backend ? [backend] : BACKENDS, signal);

  for (;;) {
    let candidates: BackendName[] = [device.backend];
    try {
      engine.onProgress = (progress) => onProgress({ ...progress, notes });
      const used = { backend: device.backend, device: device.device };
      engine.onQuickModel = (manifest) => onQuickModel?.(manifest, used);
      settings = await engine.api.resolveSettings(request.kind, settings);
      const trained = await engine.api.train({ ...request, settings });
      return { ...trained, notes: [...notes, ...trained.notes], device };
    } catch (error) {
      const { code } = messageOf(error);
      if (code !== 'engineCrashed' && code !== 'unexpected') throw error;
      if (DISK_FAULT.test(causeOf(error))) throw error;
      const outOfMemory = OUT_OF_MEMORY.test(causeOf(error));
      const batchSize = Math.floor(Number(settings.batchSize) / 2);
      const slower = kindEntry(request.kind).neural ? BACKENDS.slice(BACKENDS.indexOf(device.backend) + 1) : [];
      if (outOfMemory && batchSize >= 1) {
        settings = { ...settings, batchSize };
        notes.push({ code: 'resumedWithSmallerBatch', values: { batchSize } });
      } else if (!outOfMemory && slower.length > 0) {
        candidates = slower;
      } else if (code === 'engineCrashed' && !notes.some((note) => note.code === 'engineRestarted')) {
        notes.push({ code: 'engineRestarted' });
      } else {
        throw outOfMemory ? new Problem('outOfMemory') : error;
      }
    } finally {
      engine.stop();
    }
    const from = device.backend;
    ({ engine, device } = await startFor(request.kind, entry, candidates, signal));
    if (device.backend !== from) notes.push({ code: 'resumedOnBackend', values: { from, to: device.backend } });
  }
}
