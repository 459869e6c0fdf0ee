import type { BackendName, Device } from '../../../shared/models';
import { Problem } from '../../../shared/problem';
import { cpuDevice } from './cpu-device';

async function checked(device: Device): Promise<Device> {
  await (await import('./self-check')).selfCheck();
  return device;
}

const STARTERS: Record<BackendName, () => Promise<Device>> = {
  async cuda() {
    if (!(await import('./native/start')).startNative()) throw new Problem('cudaNoLibraries');
    const isAllOnCard = await (await import('./cuda')).startCudaKernels();
    return { backend: 'cuda', device: isAllOnCard ? 'NVIDIA GPU' : 'NVIDIA GPU + CPU', gpu: true };
  },
  webgpu: async () => checked(await (await import('./webgpu/start')).startWebGpu()),
  async cpu() {
    const foundGpu = (await import('./native/start')).startNative();
    if (!foundGpu) (await import('./native')).registerCpuKernels();
    return checked(cpuDevice('cpu'));
  },
  async wasm() {
    await (await import('./wasm/start')).startWasm();
    return checked(cpuDevice('wasm'));
  },
};

/** Makes a backend the current one, if it starts and passes the self-check. */
export const startBackend = (backend: BackendName): Promise<Device> => STARTERS[backend]();
