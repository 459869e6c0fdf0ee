import * as tf from '@tensorflow/tfjs';

interface Attribute {
  name: string;
  type: number;
  value: number | boolean | string | number[];
}

/** The part of tfjs-node-gpu's backend that Tagwire uses. The package is optional, so its types are not imported. */
export interface NativeBackend {
  isUsingGpuDevice: boolean;
  binding: Record<'TF_ATTR_TYPE' | 'TF_ATTR_BOOL' | 'TF_ATTR_SHAPE' | 'TF_ATTR_STRING' | 'TF_FLOAT', number>;
  write(values: Int32Array, shape: number[], dtype: 'int64'): object;
  executeSingleOutput(name: string, attributes: Attribute[], inputs: tf.Tensor[]): tf.Tensor;
  executeMultipleOutputs(name: string, attributes: Attribute[], inputs: tf.Tensor[], outputs: number): tf.Tensor[];
}

export const nativeBackend = () => tf.backend() as unknown as NativeBackend;

/** Runs any TensorFlow op on floats. It has no gradient, so it belongs inside a fused op. */
export function executeMany(op: string, inputs: tf.Tensor[], outputs: number, flags: Record<string, boolean> = {}) {
  const backend = nativeBackend();
  const { TF_ATTR_TYPE, TF_ATTR_BOOL, TF_FLOAT } = backend.binding;
  const attributes = Object.entries(flags).map(([name, value]) => ({ name, type: TF_ATTR_BOOL, value }));
  return backend.executeMultipleOutputs(
    op,
    [{ name: 'T', type: TF_ATTR_TYPE, value: TF_FLOAT }, ...attributes],
    inputs,
    outputs,
  );
}

/** The same for an op with one output. */
export const execute = (op: string, inputs: tf.Tensor[], flags?: Record<string, boolean>) =>
  executeMany(op, inputs, 1, flags)[0]!;

/** TensorFlow.js has no such type, so this serves only as an input to `execute`. */
export function int64(value: number): tf.Tensor {
  const dataId = nativeBackend().write(Int32Array.of(value, 0), [], 'int64');
  return tf.engine().makeTensorFromTensorInfo({ dataId, shape: [], dtype: 'int32' });
}
