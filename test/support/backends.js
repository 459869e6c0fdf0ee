import { existsSync } from 'node:fs';
import { join } from 'node:path';

const modules = join(import.meta.dirname, '../../node_modules');
const SWIFTSHADER = join(modules, 'electron/dist/vk_swiftshader_icd.json');

export const hasNative = existsSync(join(modules, '@tensorflow/tfjs-node-gpu/lib/napi-v8/tfjs_binding.node'));

/** WebGPU is tested on the software Vulkan that Electron brings on Linux, or on the real GPU with TAGWIRE_TEST_GPU=1. */
export const WEBGPU_ENVIRONMENT = process.env.TAGWIRE_TEST_GPU
  ? {}
  : { VK_DRIVER_FILES: SWIFTSHADER, TAGWIRE_SOFTWARE_WEBGPU: '1' };

export const TESTED_BACKENDS = [
  ...(hasNative ? ['cpu'] : []),
  'wasm',
  ...(process.platform === 'linux' || process.env.TAGWIRE_TEST_GPU ? ['webgpu'] : []),
];
