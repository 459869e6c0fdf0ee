import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { totalmem } from 'node:os';
import type { Message } from '../../../shared/messages';
import type { BackendName } from '../../../shared/models';
import { Problem } from '../../../shared/problem';
import { cpuDevice } from './cpu-device';

const NVIDIA = '/proc/driver/nvidia';
const NVIDIA_UNDER_WSL = '/usr/lib/wsl/lib/libcuda.so';

/** Spares loading TensorFlow where CUDA plainly cannot work. */
export function cudaObstacle(): Message | undefined {
  if (process.platform !== 'linux') return { code: 'cudaNeedsLinux' };
  return [NVIDIA, NVIDIA_UNDER_WSL].some(existsSync) ? undefined : { code: 'cudaNoDriver' };
}

function nvidiaCardsAndDriver() {
  if (!existsSync(`${NVIDIA}/gpus`)) return statSync(NVIDIA_UNDER_WSL, { throwIfNoEntry: false })?.mtimeMs;
  const cards = readdirSync(`${NVIDIA}/gpus`).map((card) => readFileSync(`${NVIDIA}/gpus/${card}/information`, 'utf8'));
  return [cards.map((card) => /^Model:.*/m.exec(card)?.[0]), readFileSync(`${NVIDIA}/version`, 'utf8')];
}

/** Set-up makes a new binding for each libtensorflow. */
export function bindingTime(): number {
  try {
    const binding = '@tensorflow/tfjs-node-gpu/lib/napi-v8/tfjs_binding.node';
    return statSync(createRequire(import.meta.url).resolve(binding)).mtimeMs;
  } catch {
    throw new Problem('nativeNotInstalled');
  }
}

const OWN_PARTS: Record<BackendName, () => unknown> = {
  cuda: () => [nvidiaCardsAndDriver(), bindingTime()],
  async webgpu() {
    // The description names the driver's version.
    const { vendor, device, description } = (await (await import('./webgpu/start')).findAdapter()).adapter.info;
    return [vendor, device, description];
  },
  cpu: bindingTime,
  wasm: () => null,
};

/** A text that changes whenever the backend's speed may have. */
export const identify = async (backend: BackendName) =>
  JSON.stringify([
    cpuDevice('cpu').device,
    Math.round(totalmem() / 2 ** 30),
    process.version,
    await OWN_PARTS[backend](),
  ]);
