import type { Device } from '../../../../shared/models';
import { Problem, causeOf } from '../../../../shared/problem';

const SOFTWARE = /swiftshader|llvmpipe|lavapipe|basic render|software/i;

const LIMITS = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxComputeWorkgroupStorageSize',
  'maxComputeWorkgroupSizeX',
  'maxComputeInvocationsPerWorkgroup',
] as const;

async function loadDawn(): Promise<GPU> {
  try {
    const { create, globals } = await import('webgpu');
    Object.assign(globalThis, globals);
    return create([]);
  } catch (error) {
    throw new Problem('webgpuMissing', { cause: causeOf(error).split('\n')[0]! });
  }
}

/** A lost device or a failed allocation gives zeros instead of an error, so the process must not go on. */
function fail(cause: string): never {
  console.error(`WebGPU: ${cause}`);
  process.exit(1);
}

let gpu: GPU | undefined;

export async function findAdapter() {
  gpu ??= await loadDawn();
  // TensorFlow.js looks here, and Dawn shuts down if its object is collected.
  Object.defineProperty(globalThis, 'navigator', { value: { gpu }, configurable: true });

  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Problem('webgpuNoAdapter');
  const { info } = adapter;
  const name = info.device || info.description || info.vendor;
  const software = info.isFallbackAdapter || SOFTWARE.test(`${info.architecture} ${info.device} ${info.description}`);
  // A software renderer is far slower than the cpu backend, and serves only to test the kernels.
  if (software && !process.env.TAGWIRE_SOFTWARE_WEBGPU) throw new Problem('webgpuSoftwareOnly', { device: name });
  return { adapter, name, software };
}

export async function startWebGpu(): Promise<Device> {
  const { adapter, name, software } = await findAdapter();
  const requiredLimits = Object.fromEntries(LIMITS.map((limit) => [limit, adapter.limits[limit]]));
  const device = await adapter.requestDevice({ requiredLimits });
  device.addEventListener('uncapturederror', (event) => fail((event as GPUUncapturedErrorEvent).error.message));
  void device.lost.then(({ message }) => fail(`the device was lost. ${message}`));

  // Only now, since most computers stop above, and these take half a second to load.
  const [tf, { DawnBackend }, { queueStockPrograms }, { registerWebGpuKernels }] = await Promise.all([
    import('@tensorflow/tfjs'),
    import('./backend'),
    import('./stock-programs'),
    import('./index'),
  ]);
  tf.removeBackend('webgpu');
  const backend = new DawnBackend(device, adapter.info);
  queueStockPrograms(backend);
  tf.registerBackend('webgpu', () => backend);
  await tf.setBackend('webgpu');
  // Small tensors would otherwise be computed on the CPU, and could not be updated in place on the GPU.
  tf.env().set('WEBGPU_CPU_FORWARD', false);
  registerWebGpuKernels();
  return { backend: 'webgpu', device: software ? `${name} (software, on the CPU)` : name, gpu: !software };
}
