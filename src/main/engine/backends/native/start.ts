import { createRequire } from 'node:module';
import util from 'node:util';
import { Problem, causeOf } from '../../../../shared/problem';
import { bindingTime } from '../identify';
import { registerNativeKernels } from './index';
import { nativeBackend } from './execute';

/** Loads tfjs-node-gpu, which makes itself the backend. Returns whether it found a GPU. */
export function startNative(): boolean {
  // Fails with the plainer reason where nothing is installed.
  bindingTime();
  // It calls two functions that Node 23 removed.
  Object.assign(util, { isNullOrUndefined: (value: unknown) => value == null, isArray: Array.isArray });
  try {
    createRequire(import.meta.url)('@tensorflow/tfjs-node-gpu');
  } catch (error) {
    throw new Problem('nativeMissing', { cause: causeOf(error).split('\n')[0]! });
  }
  registerNativeKernels();
  return nativeBackend().isUsingGpuDevice;
}
