import { availableParallelism, cpus } from 'node:os';
import type { Device } from '../../../shared/models';

export const cpuDevice = (backend: 'cpu' | 'wasm'): Device => ({
  backend,
  device: `${cpus()[0]?.model.trim() ?? 'CPU'} ×${availableParallelism()}`,
  gpu: false,
});
