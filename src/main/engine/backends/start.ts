import type { BackendName, Device } from '../../../shared/models';
import { Problem } from '../../../shared/problem';
import { cpuDevice } from './cpu-device';

const STARTERS: Record<BackendName, () => Promise<Device>> = {
  async cuda() {
    if (!(await import('./native/start')).startNative()) throw new Problem('cudaNoLibraries');
    return { backend: 'cuda', device: 'NVIDIA GPU', gpu: true };
  },
  webgpu: async () => (await import('./webgpu/start')).startWebGpu(),
  async cpu() {
    (await import('./native/start')).startNative();
    return cpuDevice('cpu');
  },
  async wasm() {
    await (await import('./wasm/start')).startWasm();
    return cpuDevice('wasm');
  },
};

/** Makes a backend the current one, if it starts and passes the self-check. */
export async function startBackend(backend: BackendName): Promise<Device> {
  const device = await STARTERS[backend]();
  await (await import('./self-check')).selfCheck();
  return device;
}
