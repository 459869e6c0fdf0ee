import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';
import { registerWasmKernels } from './index';

export async function startWasm(): Promise<void> {
  if (!(await tf.setBackend('wasm'))) throw new Error('The wasm backend did not start.');
  registerWasmKernels();
}
