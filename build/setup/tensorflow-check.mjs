// A program that fails unless the given binding computes a right gradient. It prints whether TensorFlow found a GPU.
import { createRequire } from 'node:module';
import util from 'node:util';

const [folder = '', binding = ''] = process.argv.slice(2);
// The package calls two functions that Node 23 removed.
Object.assign(util, { isNullOrUndefined: (/** @type {unknown} */ value) => value == null, isArray: Array.isArray });
const load = createRequire(`${folder}/`);
/** @type {typeof import('@tensorflow/tfjs')} */
const tf = load('@tensorflow/tfjs');
const { NodeJSKernelBackend } = load('./dist/nodejs_kernel_backend');
load('./dist/register_all_kernels');
const backend = new NodeJSKernelBackend(load(binding), 'tfjs-node-gpu');
tf.registerBackend('tensorflow', () => backend);
await tf.setBackend('tensorflow');

const x = [0.5, -1];
const w = [0.3, 0.7];
const actual = tf
  .grad((weights) => tf.tanh(tf.matMul([x], weights)))(tf.tensor(w, [2, 1]))
  .dataSync();
const slope = 1 - Math.tanh(x.reduce((sum, value, i) => sum + value * Number(w[i]), 0)) ** 2;
if (!x.every((value, i) => Math.abs(value * slope - Number(actual[i])) < 1e-3)) throw new Error('a gradient is wrong');
console.log(backend.isUsingGpuDevice ? 'gpu' : 'cpu');
